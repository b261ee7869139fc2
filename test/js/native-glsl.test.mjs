// For the same GLSL, spirv2wgsl/glsl gives the outputs and diagnostics that the native command gives.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { createTranslator } from '../../js/dist/glsl/node.js';
import { defaultTranslator } from '../differential/lib/translator.mjs';
import { asOnWindows, fragment, newApplication, VERTEX } from './lib/application.mjs';
import { inRepository, newFolder, readText } from './lib/files.mjs';

const { translate, link } = await createTranslator();
const INCLUDES = inRepository('test/execution/include');

// Where the command names no file, it means its input.
const comparable = (name) => ({ severity, code, message, file = name, line, fix }) => ({ severity, code, message, file, line, fix });

function runNative(cwd, names, ...flags) {
  const output = newFolder();
  const { stderr } = spawnSync(defaultTranslator(),
    [...names, ...flags, '--emit=wgsl,reflection', `--out-dir=${output}`, '--diagnostics-format=json', '--quiet'], { cwd, encoding: 'utf8' });
  const messages = stderr.split('\n').filter(Boolean).map((line) => JSON.parse(line));
  return names.map((name) => ({
    texts: ['wgsl', 'json'].map((extension) => path.join(output, `${name.replace(/\.glsl$/i, '')}.${extension}`))
      .filter(fs.existsSync).map((file) => readText(file)),
    diagnostics: messages.filter(({ input }) => input === name).map(comparable(name))
      .sort((first, second) => first.severity.localeCompare(second.severity)),
  }));
}

function inputOf(folder, name) {
  const include = (request, includer) => {
    const found = [path.dirname(includer), INCLUDES].map((place) => path.join(place, request))
      .find((file) => fs.existsSync(path.resolve(folder, file)));
    return found && { name: found, source: readText(path.resolve(folder, found)) };
  };
  return { name, source: readText(folder, name), include };
}

const outcomeOf = (name, { wgsl, reflectionJson }, diagnostics) =>
  ({ texts: wgsl ? [wgsl, reflectionJson] : [], diagnostics: diagnostics.map(comparable(name)) });

// Returns how many were translated.
function compareEach(folder, names) {
  const expected = runNative(folder, names, `-I${INCLUDES}`);
  return names.filter((name, index) => {
    const result = translate(inputOf(folder, name));
    assert.deepEqual(outcomeOf(name, result, result.diagnostics), expected[index], name);
    return result.ok;
  }).length;
}

const compareFiles = (files, ...includes) => compareEach(newApplication(Object.assign({}, files, ...includes)).root, Object.keys(files));

test("the repository's shaders", (context) => {
  let [total, translated] = [0, 0];
  for (const folder of ['test/execution/cases', 'test/golden/sources', 'playground/shaders'].map((name) => inRepository(name))) {
    const names = fs.readdirSync(folder).filter((name) => /\.(vert|frag|comp)$/.test(name));
    translated += compareEach(folder, names);
    total += names.length;
  }
  context.diagnostic(`${total} sources: ${translated} translated, the rest refused alike`);
  assert.ok(translated > total / 2);
});

test('stages, by name and by pragma', () => {
  const empty = '#version 450\nvoid main() {}\n', pragma = (text) => `#version 450\n${text}\nvoid main() {}\n`;
  const names = ['a.VERT', 'b.fs', 'c.comp.glsl', 'vertex.glsl', 'blur_frag.glsl', 'BlurPS.glsl', 'PixelShader.glsl', 'cs_blur.glsl', 'mesh_vs.GLSL'];
  assert.equal(compareFiles({
    ...Object.fromEntries([...names, 'd.geom'].map((name) => [name, empty])),
    'e.frag': pragma('#pragma shader_stage(compute)'), 'f.frag': pragma('#if 0\n#pragma shader_stage(compute)\n#endif'),
    'g.glsl': pragma('#include "stage.h"'),
  }, { 'stage.h': '#pragma shader_stage(fragment)' }), names.length + 3);
});

test('errors, warnings and advice', () => {
  assert.equal(compareFiles({
    'é x.frag': asOnWindows(fragment('f', '#include "lib/é.h"')), 'warned.frag': fragment('1', '#extension GL_unknown : warn'),
    'empty.frag': '', 'no-main.frag': '#version 450\n', 'no-version.frag': 'varying vec2 uv;\nvoid main() { gl_FragColor = vec4(1); }',
    'loose.frag': fragment('x', 'uniform float x;'), 'unbound.frag': fragment('1', 'uniform sampler2D s;'),
    'unplaced.frag': fragment('x', 'in float x;'), 'extension.frag': fragment('1', '#extension GL_unknown : require'),
    'id.vert': VERTEX.replace('gl_VertexIndex', 'gl_VertexID'), 'accent.frag': fragment('1', '#error café'),
    'space.frag': fragment('1', 'float\u00a0x;'),
    'points.vert': VERTEX.replace('gl_Position', 'gl_PointSize = 3.0; gl_Position'),
  }, { 'lib/é.h': asOnWindows('#include "inner.h"'), 'lib/inner.h': '\nfloat f = g;' }), 1);
});

test('limits', () => {
  const nested = (depth) => fragment(`${'('.repeat(depth)}1${')'.repeat(depth)}`);
  assert.equal(compareFiles({
    'within.frag': nested(1023), 'past.frag': nested(1024), 'dead.frag': fragment('1', `#if 0\n${'('.repeat(2000)}\n#endif // ${'('.repeat(2000)}`),
    'macro.frag': fragment('B B B', `#define B ${'('.repeat(400)}`), 'tokens.frag': fragment('1', ';'.repeat(1000000)),
    'chain.frag': fragment('1', `void f(int x) { if (x == 0) {} ${'else if (x == 1) {}'.repeat(1025)} }`),
    'blocks.frag': fragment('1', `void f() ${'{'.repeat(20000)}${'}'.repeat(20000)}`),
    'cycle.frag': fragment('1', '#include "cycle.h"'), 'many.frag': fragment('1', '#include "empty.h"\n'.repeat(10001)),
  }, { 'cycle.h': '#include "cycle.h"', 'empty.h': '' }), 2);
});

test('linked stages, which messages name', () => {
  const files = { 'a.vert': VERTEX, 'a.frag': fragment('x', 'layout(location = 3) in float x;') }, names = Object.keys(files);
  const { root } = newApplication(files);
  const { stages, diagnostics } = link(names.map((name) => inputOf(root, name)), { splitStages: true });
  assert.ok(diagnostics.length > 0);
  assert.deepEqual(
    names.map((name, index) => outcomeOf(name, stages?.[index] ?? {}, diagnostics.filter(({ input }) => input === index))),
    runNative(root, names, '--link'));
});
