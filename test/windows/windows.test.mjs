// What differs on Windows, and in a build without the front ends.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { EXE, FULL_EXE, Folder, WINEPREFIX, binary } from './folder.mjs';

const GLSL = '#version 450\nvoid main() {}\n';
const project = (pipelines) => JSON.stringify({ version: 1, pipelines });

test('a build without the front ends says so', (t) => {
  const folder = new Folder(t, { 'a.comp': GLSL, 'a.frag.hlsl': 'void main() {}', 'a.spvasm': 'OpNop', 'a.spv': binary(1) });
  for (const option of ['--version', '--help']) {
    assert.match(folder.run([option]).stdout, /\nBuilt without glslang: .*\nBuilt without SPIRV-Tools: /);
    assert.doesNotMatch(folder.run([option], { exe: FULL_EXE }).stdout, /Built without/);
  }
  assert.match(folder.run(['a.comp'], { status: 1 }).stderr, /^a.comp: error: GLSL .* built without glslang; .*'glslc'/);
  assert.match(folder.run(['a.frag.hlsl'], { status: 1 }).stderr, /HLSL .* built without glslang; .*'dxc -spirv'/);
  assert.match(folder.run(['a.spvasm'], { status: 1 }).stderr, /assembly .* built without SPIRV-Tools; .*'spirv-as'/);
  assert.match(folder.run(['a.spv', '--validate'], { status: 2 }).stderr, /built without SPIRV-Tools; .*'spirv-val'/);
  folder.write('wide.spv', binary(0));
  assert.match(folder.run(['wide.spv'], { status: 1 }).stderr, /instruction: opcode \d+ at word \d+/);
});

test('the command loads only what Windows has', (t) => {
  for (const exe of [EXE, FULL_EXE]) {
    const { stdout } = new Folder(t).spawn('x86_64-w64-mingw32-objdump', ['--private-headers', exe]);
    assert.deepEqual(stdout.match(/(?<=DLL Name: ).*/g).sort(), ['KERNEL32.dll', 'msvcrt.dll']);
  }
});

test('backslashes, drive letters and wildcards name inputs and outputs', (t) => {
  const folder = new Folder(t, { 'in/a.spv': binary(1), 'in/b.SPV': binary(2), 'in/v1.0/c': binary(3) });
  const cases = [
    [['in\\a.spv', 'in\\v1.0\\c'], ['a.wgsl', 'c.wgsl']],
    [['in\\'], ['a.wgsl', 'b.wgsl']],
    [[folder.windowsPath('in')], ['a.wgsl', 'b.wgsl']],
    [[`\\\\?\\${folder.windowsPath('in/a.spv')}`], ['a.wgsl']],
    [['Z:in\\a.spv'], ['a.wgsl']],
    [['in\\*.spv'], ['a.wgsl', 'b.wgsl']],
  ];
  cases.forEach(([inputs, outputs], i) => {
    folder.run([...inputs, '--out-dir', i % 2 ? `out\\${i}\\` : folder.windowsPath(`out/${i}`)]);
    assert.deepEqual(folder.files(`out/${i}`), outputs, inputs[0]);
  });
  folder.run(['in\\a.spv', '--emit', 'wgsl,reflection', '-o', 'in\\v1.0\\d']);
  assert.deepEqual(folder.files('in/v1.0'), ['c', 'd', 'd.json']);
  assert.equal(folder.run(['in\\a.spv', '-o', 'NUL']).stdout, '');
});

test('an @file takes backslashes and apostrophes as they are', (t) => {
  const folder = new Folder(t, { "it's/a.spv": binary(1), 'b c/new.spv': binary(2) });
  folder.write('list', `it's\\a.spv "b c\\new.spv"\r\n--out-dir ${folder.windowsPath('out')}\r\n`);
  folder.run(['@list']);
  assert.deepEqual(folder.files('out'), ['a.wgsl', 'new.wgsl']);
});

test('projects and includes resolve beside their file, or from a drive', (t) => {
  const folder = new Folder(t, { 'p/in/a.comp': `#version 450\n#include "..\\b.h"\nvoid main() {}`, 'c.h': '\n', 'd.spv': binary(1) });
  folder.write('p/b.h', `#include "${folder.windowsPath('c.h')}"\n`);
  folder.write('p/p.json', project({ a: { stages: ['in\\a.comp'] }, d: { stages: [folder.windowsPath('d.spv')] } }));
  folder.run(['--project', 'p\\p.json', '--out-dir', 'o t\\', '-MF', 'd'], { exe: FULL_EXE });
  assert.equal(folder.read('d'), 'o\\ t/a.wgsl o\\ t/a.json o\\ t/d.wgsl o\\ t/d.json: ' +
    `p/p.json p/in/a.comp p/in/../b.h Z:${folder.path('c.h')} Z:${folder.path('d.spv')}\n`);
});

test("a map's sources have slashes, and on another drive are file URLs", (t) => {
  const folder = new Folder(t, { 'in/é/a.comp': GLSL, 'out/kept': '' }), drive = path.join(WINEPREFIX, 'dosdevices/m:');
  fs.symlinkSync(folder.path('in/é'), drive);
  t.after(() => fs.unlinkSync(drive));
  const sources = (input) => {
    folder.run([input, '--emit', 'source-map', '-o', 'OUT\\a.map'], { exe: FULL_EXE });
    return JSON.parse(folder.read('out/a.map')).sources;
  };
  assert.deepEqual(sources('in\\é\\a.comp'), ['../in/é/a.comp']);
  assert.deepEqual(sources(folder.windowsPath('in/é/a.comp').toLowerCase()), ['../in/é/a.comp']);
  assert.deepEqual(sources('M:\\a.comp'), ['file:///M:/a.comp']);
});

test('names that differ only in case are one file', (t) => {
  const folder = new Folder(t, { 'x/É.spv': binary(1), 'y/é.spv': binary(2) });
  folder.write('p.json', project({ É: { stages: ['x/É.spv'] }, é: { stages: ['x/É.spv'] } }));
  for (const [words, message] of [
    [['x', 'y', '--out-dir', 'out'], /would both write/],
    [['x/É.spv', '-o', 'X\\é.SPV'], /would overwrite this input/],
    [['x/É.spv', '--emit', 'wgsl,reflection', '-o', 'a.JSON'], /two outputs/],
    [['--project', 'p.json', '--out-dir', 'out'], /would write the same files/],
  ]) {
    assert.match(folder.run(words, { status: 2 }).stderr, message);
  }
  assert.deepEqual(folder.files(), ['p.json', 'x/É.spv', 'y/é.spv']);
});

test('a pipeline cannot be named after a device, a drive or a stream', (t) => {
  const folder = new Folder(t, { 'a.spv': binary(1) }), stages = ['a.spv'];
  const refused = ['nul', 'a/AUX.x', 'com1', 'C:a', 'a:b', 'a?'], taken = ['null', 'com', 'a.con'];
  folder.write('p.json', project(Object.fromEntries([...refused, ...taken].map((name) => [name, { stages }]))));
  const { stderr } = folder.run(['--project', 'p.json', '--out-dir', 'out'], { status: 2 });
  assert.deepEqual(stderr.match(/(?<=pipelines\.).*(?=: on Windows)/g), refused);
});

test('a file that another program holds open stays as it was', (t) => {
  const folder = new Folder(t, { 'a.spv': binary(1), 'a.wgsl': 'old' });
  fs.copyFileSync(EXE, folder.path('s.exe'));
  const { status, stderr } = folder.spawn('wine', ['cmd', '/c', 's.exe a.spv -o a.wgsl <a.wgsl']);
  assert.deepEqual([status, stderr], [2, 'a.wgsl: error: cannot write: Permission denied [io]\n']);
  assert.deepEqual([folder.read('a.wgsl'), folder.files()], ['old', ['a.spv', 'a.wgsl', 's.exe']]);
});

// The last input is standard input, which stays silent, so the batch cannot end first.
test('Ctrl+C leaves only whole files', async (t) => {
  const module = binary(7), folder = new Folder(t, Object.fromEntries(Array.from({ length: 300 }, (_, i) => [`in/${i}.spv`, module])));
  const child = spawn('wine', [EXE, 'in', '-', '--out-dir', 'out', '-j4'], { cwd: folder.root });
  t.after(() => child.kill('SIGKILL'));
  let stderr = '';
  child.stderr.on('data', (text) => (stderr += text));
  const closed = once(child, 'close');
  while (!fs.existsSync(folder.path('out/0.wgsl')) && child.exitCode === null) await setTimeout(1);
  child.kill('SIGINT');
  assert.deepEqual(await closed, [0xC000013A & 0xFF, null]);
  assert.match(stderr, /^spirv2wgsl: error: interrupted/);
  const whole = folder.run(['in/0.spv']).stdout;
  for (const name of folder.files('out')) assert.deepEqual([path.extname(name), folder.read(`out/${name}`)], ['.wgsl', whole]);
});
