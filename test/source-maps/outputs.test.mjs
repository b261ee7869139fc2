// Where maps go, how they name their sources, and the warnings.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import test from 'node:test';
import { BOTH, FRAGMENT_MARKERS, Folder, Output, VERTEX_MARKERS, assembly, checkout, command } from './maps.mjs';

const FRAGMENT = 'shaders/flow.frag', VERTEX = 'shaders/flow.vert';
const STORE = '#version 450\nlayout(location = 0) out float o;\nvoid main() {\n  o = 101.0;\n}\n';

test('a map goes beside its WGSL, under the whole name', (t) => {
  const folder = new Folder(t);
  fs.mkdirSync(folder.path('out'));
  folder.run(VERTEX, ...BOTH, '-o', 'out/a.txt', '-MD');
  folder.run(VERTEX, '--emit', 'reflection,source-map', '-o', 'out/b.json');
  folder.run(VERTEX, '--emit', 'source-map', '-o', 'out/c');
  assert.deepEqual(fs.readdirSync(folder.path('out')).sort(), ['a.txt', 'a.txt.d', 'a.txt.map', 'b.json', 'b.wgsl.map', 'c']);
  const { json } = folder.open('out/a.txt');
  assert.equal(json.version, 3);
  assert.deepEqual(json.sources, ['../shaders/flow.vert', '../shaders/include/noise.glsl']);
  assert.equal(folder.read('out/b.wgsl.map'), folder.read('out/a.txt.map'));
  assert.equal(folder.read('out/c'), folder.read('out/a.txt.map'));
  assert.equal(folder.read('out/a.txt.d'), `out/a.txt out/a.txt.map: ${VERTEX} shaders/include/noise.glsl\n`);
});

test('standard output takes a map alone, as if it were in the current folder', (t) => {
  const folder = new Folder(t);
  folder.write('a.wgsl', folder.run(VERTEX).stdout);
  folder.write('a.map', folder.run(VERTEX, '--emit', 'source-map').stdout);
  new Output(folder.path('a.wgsl'), folder.path('a.map')).checkMarkers(VERTEX_MARKERS);
  assert.match(folder.spawn(command, [VERTEX, ...BOTH], { status: 2 }).stderr, /only one thing can go to standard output/);
  const piped = folder.spawn(command, ['-', '-fshader-stage=frag', '--emit', 'source-map'], { input: STORE });
  assert.deepEqual(JSON.parse(piped.stdout).sources, ['<stdin>']);
});

test('batches, split stages and projects write a map for each module', (t) => {
  const folder = new Folder(t);
  folder.run('.', ...BOTH, '--out-dir', 'batch/deep');
  folder.run('--link', '--split-stages', VERTEX, FRAGMENT, ...BOTH, '--out-dir', 'split');
  for (const start of ['batch/deep/shaders', 'split']) {
    folder.open(`${start}/flow.frag.wgsl`).checkMarkers(FRAGMENT_MARKERS);
    folder.open(`${start}/flow.vert.wgsl`).checkMarkers(VERTEX_MARKERS);
  }
  const pipelines = { 'a/b': { stages: ['flow.vert'], options: { emit: 'source-map' } }, c: { stages: ['flow.vert'] } };
  folder.write('shaders/project.json', JSON.stringify({ version: 1, pipelines }));
  folder.run('--project', 'shaders/project.json', '--out-dir', 'one', '-MF', 'd');
  folder.open('one/a/b.wgsl').checkMarkers(VERTEX_MARKERS);
  assert.match(folder.read('d'), /^one\/a\/b.wgsl one\/a\/b.json one\/a\/b.wgsl.map one\/c.wgsl one\/c.json: /);
  folder.run('--project', 'shaders/project.json', '--out-dir', 'all', '--emit', 'source-map');
  folder.open('all/c.wgsl').checkMarkers(VERTEX_MARKERS);
});

test('the CMake function writes maps, and lists them', (t) => {
  const folder = new Folder(t);
  folder.write('shaders/p.json', JSON.stringify({ version: 1, pipelines: { p: { stages: ['flow.vert'] } } }));
  folder.write('CMakeLists.txt', `cmake_minimum_required(VERSION 3.21)
    project(maps NONE)
    include("${checkout}/cmake/spirv2wgsl_add_shaders.cmake")
    spirv2wgsl_add_shaders(one SOURCES ${VERTEX} SOURCE_MAP OUTPUT_VARIABLE first)
    spirv2wgsl_add_shaders(two PROJECT shaders/p.json SOURCE_MAP OUTPUT_VARIABLE second)
    file(WRITE "\${PROJECT_BINARY_DIR}/outputs" "\${first};\${second}")`);
  folder.spawn('cmake', ['-S.', '-Bbuild', `-DSPIRV2WGSL_EXECUTABLE=${command}`]);
  folder.spawn('cmake', ['--build', 'build']);
  assert.deepEqual(folder.read('build/outputs').split(';').map((file) => path.relative(folder.path('build'), file)),
    [`${VERTEX}.wgsl`, `${VERTEX}.wgsl.map`, 'p.wgsl', 'p.json', 'p.wgsl.map']);
  folder.open(`build/${VERTEX}.wgsl`).checkMarkers(VERTEX_MARKERS);
  folder.open('build/p.wgsl').checkMarkers(VERTEX_MARKERS);
});

test('a map never overwrites an input', (t) => {
  const folder = new Folder(t);
  folder.write('a.wgsl.map', STORE);
  const { stderr } = folder.spawn(command, ['a.wgsl.map', '-fshader-stage=frag', ...BOTH, '-o', 'a.wgsl'], { status: 2 });
  assert.match(stderr, /would overwrite this input/);
  assert.equal(folder.read('a.wgsl.map'), STORE);
});

test('sources do not depend on how the paths were spelled', (t) => {
  const folder = new Folder(t), { json } = folder.translate(VERTEX);
  assert.deepEqual(folder.translate(folder.path(VERTEX)).json, json);
  assert.deepEqual(folder.translate('./shaders//include/../flow.vert').json, json);
  folder.spawn(command, ['flow.vert', ...BOTH, '-o', '../out/b.wgsl'], { cwd: 'shaders' });
  assert.deepEqual(folder.open('out/b.wgsl').json, json);
  fs.symlinkSync('shaders/include', folder.path('link'));
  assert.deepEqual(folder.translate('link/../flow.vert').json, json);
});

test('a recorded name is looked for beside the binary, then here, and otherwise kept', (t) => {
  const folder = new Folder(t);
  folder.spawn('glslangValidator', ['-V', '-g', 'flow.vert', '-o', 'inside.spv'], { cwd: 'shaders' });
  folder.spawn('glslangValidator', ['-V', '-g', VERTEX, '-o', 'shaders/outside.spv']);
  folder.translate('shaders/inside.spv').checkMarkers(VERTEX_MARKERS);
  folder.translate('shaders/outside.spv').checkMarkers(VERTEX_MARKERS);
  for (const name of ['gone/a.glsl', '/gone/a.glsl', 'C:\\gone\\"a".glsl']) {
    folder.write('a.spvasm', assembly(name, '1 1'));
    assert.deepEqual(folder.translate('a.spvasm').json.sources, [name]);
  }
});

const AWKWARD = ['a b é 影 😀', ' space', 'quote"back\\slash', 'C#?%41', 'a:b', 'tick`41', 'end*/ fn x(){} /*', 'line\nfn x(){}', 'cr\rtab\t',
  'next\u0085\u2028\u2029\v\f\u202e\x1b[31m'];

test('any name of a source resolves', (t) => {
  const folder = new Folder(t);
  for (const name of AWKWARD.map((each) => `${each}.frag`)) {
    folder.write(name, STORE);
    folder.run(name, ...BOTH, '-o', 'a.wgsl');
    assert.equal(folder.open('a.wgsl').of('101').file, folder.path(name));
  }
  assert.deepEqual(folder.translate(`${AWKWARD[0]}.frag`).json.sources, [`../${AWKWARD[0]}.frag`]);
});

test('any name stays inside its comment', (t) => {
  const folder = new Folder(t);
  for (const name of AWKWARD) {
    folder.write(`${name}.frag`, STORE);
    folder.write('a.spvasm', assembly(name, '4 1'));
    for (const input of [`${name}.frag`, 'a.spvasm']) {
      const { text } = folder.translate(input, '--line-comments');
      // Only printable characters are taken for a comment, so none that ends a line of WGSL can hide in one.
      assert.equal(text.replace(/ \/\/ [^\p{C}\p{Zl}\p{Zp}]*:\d$/gmu, ''), folder.run(input).stdout);
      assert.match(text, /101\.0.*; \/\/ .*:4\n/);
      assert.equal(folder.run(input, '--line-comments', '--minify').stdout.replace(/\/\* [^*\p{C}]*:\d \*\//gu, ''),
        folder.run(input, '--minify').stdout);
    }
  }
  assert.match(folder.run(`${AWKWARD[0]}.frag`, '--line-comments').stdout, /\/\/ a b é 影 😀\.frag:4\n/u);
});

test('no-lines warns of a module without positions, only if they are asked for', (t) => {
  const folder = new Folder(t), codes = (...words) => folder.messages(...words).map(({ code, input }) => `${code} ${input}`);
  folder.spawn('glslangValidator', ['-V', VERTEX, '-o', 'v.spv']);
  folder.spawn('glslangValidator', ['-V', FRAGMENT, '-o', 'f.spv']);
  assert.deepEqual(codes('v.spv'), []);
  assert.deepEqual(codes(VERTEX, '--line-comments'), []);
  assert.deepEqual(codes('v.spv', '--line-comments'), ['no-lines v.spv']);
  assert.deepEqual(codes('v.spv', '--emit', 'source-map'), ['no-lines v.spv']);
  assert.deepEqual(codes('--link', VERTEX, 'f.spv', '--line-comments'), ['no-lines f.spv']);
  assert.deepEqual(codes('--link', 'v.spv', 'f.spv', ...BOTH, '--out-dir', 'split'), ['no-lines v.spv']);
  assert.deepEqual(folder.translate('v.spv').json.sources, []);
  const mixed = folder.translate('--link', VERTEX, 'f.spv');
  assert.equal(mixed.of('401').text, 'uv = position.xy * 401.0;');
  assert.equal(mixed.of('133'), undefined);
});

test('unwritten-input warns of an input that the vertex stage lacks or never writes', (t) => {
  const folder = new Folder(t), vertex = folder.read(VERTEX);
  assert.deepEqual(folder.messages('--link', VERTEX, FRAGMENT), []);
  for (const removed of [/^ *mode = .*/m, /^.*\bmode\b.*/gm]) {
    folder.write(VERTEX, vertex.replace(removed, ''));
    const [warning, ...rest] = folder.messages('--link', VERTEX, FRAGMENT);
    assert.deepEqual([warning.severity, warning.code, warning.input, rest], ['warning', 'unwritten-input', FRAGMENT, []]);
    assert.match(warning.message, /'mode' at location 1/);
  }
  folder.write('unread.frag', STORE.replace('void', 'layout(location = 5) in float unread;\nvoid'));
  assert.deepEqual(folder.messages('--link', VERTEX, 'unread.frag'), []);
});
