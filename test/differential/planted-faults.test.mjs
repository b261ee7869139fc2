// Shows that the differential run can fail: each fault, planted in correct WGSL, must change a computed value.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { defaultTranslator } from './lib/translator.mjs';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const SHADERS = ['arithmetic.comp', 'transform.vert', 'shade.frag', 'constant.frag'];

// The fault, its shader, the sed script that plants it, and the output where it must show.
const FAULTS = [
  ['swapped operands', 'arithmetic.comp', String.raw`s/\.left - (.*)\.right/.right - \1.left/`, '0:2[0]'],
  ['a moved offset', 'arithmetic.comp', 's/first ?: f32/@size(8) &/', '0:2[0]'],
  ['an ignored override', 'arithmetic.comp', String.raw`s/\* gain/* 2.0/`, '0:2[0]'],
  ['a wrong texel', 'arithmetic.comp', String.raw`s/0\.25/0.26/`, '0:3[0]'],
  ['a dropped transpose', 'transform.vert', String.raw`s/transpose\(/(/`, 'vertex outputs location 0'],
  ['a position off by a thousandth', 'transform.vert', String.raw`s/0\.125/0.126/`, 'vertex outputs Position'],
  ['a wrong sampler', 'shade.frag', 's/, nearSampler/, farSampler/', 'colour target 0'],
  ['a wrong level', 'shade.frag', String.raw`/textureSampleLevel/s/, 2(\.0)?f?\)/, 1.0)/`, 'colour target 0'],
  ['a wrong depth', 'shade.frag', String.raw`s/0\.75/0.74/`, 'depth target'],
  ['a lost discard', 'shade.frag', 's/discard;//', 'colour target 0'],
  ['a wrong constant colour', 'constant.frag', String.raw`s/0\.25/0.5/`, 'colour target 0'],
];

let folder;
const moduleOf = (shader) => path.join(folder, `${shader}.spv`);

before(() => {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), 'spirv2wgsl-faults-'));
  for (const shader of SHADERS)
    execFileSync('glslangValidator', ['-V', here(`faults/${shader}`), '-o', moduleOf(shader)]);
});
after(() => fs.rmSync(folder, { recursive: true }));

const environment = (script) => ({
  ...process.env,
  SPIRV2WGSL: here('faults/plant'),
  TRANSLATOR: defaultTranslator(),
  FAULT: script,
});
const run = (place, script) => spawnSync(here('run'), [place], { env: environment(script), encoding: 'utf8' });
const planted = (place, script) =>
  execFileSync(here('faults/plant'), [place], { env: environment(script), encoding: 'utf8' });

test('without a fault nothing differs, and a constant output is not judged', () => {
  const { status, stdout, stderr } = run(folder, '');
  assert.match(stdout, /constant\.frag\.spv: not judged: the output is constant\n/, stderr);
  assert.match(stdout, /\n3 same, 0 different, 1 not judged\n$/);
  assert.equal(status, 0);
});

for (const [name, shader, script, output] of FAULTS) {
  test(`catches ${name}`, () => {
    assert.notEqual(
      planted(moduleOf(shader), script),
      planted(moduleOf(shader), ''),
      'the script no longer fits the WGSL',
    );
    const { status, stdout, stderr } = run(moduleOf(shader), script);
    assert.ok(stdout.includes(`: different: ${output}`), stdout + stderr);
    assert.match(stdout, /\n0 same, 1 different, 0 not judged\n$/);
    assert.equal(status, 1);
  });
}

test('counts WGSL that does not compile as different', () => {
  const { status, stdout } = run(moduleOf('shade.frag'), 's/discard;/discard/');
  assert.match(stdout, /: different: Dawn rejects it/);
  assert.equal(status, 1);
});
