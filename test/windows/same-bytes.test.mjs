// The Windows command writes what the native one writes.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { FULL_EXE, Folder, binary, checkout } from './folder.mjs';

const EVERYTHING = ['--emit', 'wgsl,reflection,ast,source-map', '-MD', '--out-dir', 'out'];

function withCopy(t, source) {
  const folder = new Folder(t);
  fs.cpSync(path.join(checkout, source), folder.root, { recursive: true });
  return folder;
}

test('the execution cases, from source, on several threads', (t) => {
  const words = ['cases', '-Iinclude', '--device-addresses', '2', '-j4', ...EVERYTHING];
  const { files, stderr } = withCopy(t, 'test/execution').compare(words, { exe: FULL_EXE });
  assert.ok(Object.keys(files).length > 1000);
  assert.match(stderr, /\[needs-option\]/, 'refusals are compared too');
});

test('the golden sources, with HLSL and assembly, validated', (t) => {
  const { files } = withCopy(t, 'test/golden').compare(['sources', '--validate', '--line-comments', ...EVERYTHING], { exe: FULL_EXE });
  assert.match(files['material.frag.wgsl'], /material\.frag\.hlsl:6/);
});

test('binaries alone, linked and as a project, without the front ends', (t) => {
  const folder = withCopy(t, 'test/source-maps/shaders');
  for (const stage of ['vert', 'frag']) {
    assert.equal(folder.spawn('glslangValidator', ['-V', '-g', `flow.${stage}`, '-o', `flow.${stage}.spv`]).status, 0);
  }
  const stages = ['flow.vert.spv', 'flow.frag.spv'];
  const pipelines = { 'größe/影': { sets: ['scene'], stages }, small: { sets: ['scene'], stages, options: { minify: true } } };
  folder.write('prøject.json', JSON.stringify({ version: 1, pipelines }));
  for (const words of [stages, ['--link', ...stages], ['--project', 'prøject.json']]) {
    const { status, files } = folder.compare([...words, ...EVERYTHING]);
    assert.deepEqual([status, Object.keys(files).length], [0, words[0] === '--link' ? 9 : 10], 'linked stages share a depfile');
  }
});

test('standard streams are binary', (t) => {
  const folder = new Folder(t);
  for (const width of [10, 13, 26]) {
    assert.match(folder.compare(['-'], { input: binary(width) }).stdout, new RegExp(`size\\(${width}\\)\n`));
  }
  assert.match(folder.compare(['-'], { input: 'bad' }).stderr, /\]\n$/);
  assert.equal(folder.compare(['--help'], { exe: FULL_EXE }).status, 0);
});

test('names outside every code page, in arguments, folders, @files and messages', (t) => {
  const name = 'é ж 影 😀';
  const folder = new Folder(t, { [`${name}/${name}/${name}.spv`]: binary(1), [`${name}/bad ${name}.spv`]: 'bad' });
  folder.write(`${name}.txt`, Buffer.from(`\ufeff"${name}" --out-dir "out/${name}"\r\n`, 'utf16le'));
  for (const words of [[name, '--out-dir', `out/${name}`], [`@${name}.txt`, '--diagnostics-format=json']]) {
    const { files, stderr } = folder.compare(words);
    assert.deepEqual(Object.keys(files), [`${name}/${name}/${name}.wgsl`]);
    assert.ok(stderr.includes(`${name}/bad ${name}.spv`));
  }
});

test('paths longer than MAX_PATH, in deep folders', (t) => {
  const deep = 'level/'.repeat(100);
  const { files } = new Folder(t, { [`in/${deep}a.spv`]: binary(1) }).compare(['in', '--out-dir', 'out']);
  assert.deepEqual(Object.keys(files), [`${deep}a.wgsl`]);
});
