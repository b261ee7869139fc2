// Shows that the differential run can fail: each fault, planted in correct WGSL, must change a computed value.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { LOSES_DEVICE, moduleOf, runPlanted } from './faults/planting.mjs';

const SHADERS = ['arithmetic.comp', 'transform.vert', 'shade.frag', 'constant.frag', 'samples.frag', 'no-default.comp'];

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
  ['a wrong sample read', 'samples.frag', String.raw`/textureLoad/s/, 3i?\)/, 2)/`, 'colour target 0'],
  ['a wrong sample written', 'samples.frag', String.raw`s/0\.125/0.25/`, 'colour target 0'],
  ['a wrong half', 'halves.comp', String.raw`s/0\.25/0.26/`, '0:0[0]'],
];

const run = (parameters, script) => runPlanted('differential/run', parameters, script);
const planted = (place, script) => runPlanted('differential/faults/plant', [place], script).stdout;

test('without a fault nothing differs, and a constant output is not judged', () => {
  const { status, stdout, stderr } = run(SHADERS.map(moduleOf), '');
  assert.match(stdout, /constant\.frag\.spv: not judged: the output is constant\n/, stderr);
  assert.match(stdout, /\n5 same, 0 different, 1 not judged\n$/);
  assert.equal(status, 0);
});

for (const [name, shader, script, output] of FAULTS) {
  test(`catches ${name}`, () => {
    assert.notEqual(
      planted(moduleOf(shader), script),
      planted(moduleOf(shader), ''),
      'the script no longer fits the WGSL',
    );
    const { status, stdout, stderr } = run([moduleOf(shader)], script);
    assert.ok(stdout.includes(`: different: ${output}`), stdout + stderr);
    // Dawn is excused from halves where lavapipe 26 cannot be had.
    assert.match(stdout, /on Dawn, .* also on naga\n|on naga, .*\n.*not run on Dawn/);
    assert.match(stdout, /\n0 same, 1 different, 0 not judged\n$/);
    assert.equal(status, 1);
  });
}

test('counts WGSL that does not compile as different', () => {
  const { status, stdout } = run([moduleOf('shade.frag')], 's/discard;/discard/');
  assert.match(stdout, /: different: Dawn rejects it/);
  assert.equal(status, 1);
});

test('counts a lost device as different, and judges the next modules on a new one', () => {
  const sound = Array(9).fill(moduleOf('transform.vert'));
  const { status, stdout } = run(['--only', 'naga', moduleOf('constant.frag'), ...sound], LOSES_DEVICE);
  assert.match(stdout, /constant\.frag\.spv: different: naga rejects it: the device is lost/);
  assert.match(stdout, /\n9 same, 1 different, 0 not judged\n$/);
  assert.equal(status, 1);
});

test('fails if everything is refused, and passes with the option that is needed', () => {
  const module = moduleOf('unformatted.comp');
  const { status, stdout } = run([module], '');
  assert.match(stdout, /\n0 same, 0 different, 1 not judged\n$/);
  assert.equal(status, 1);
  assert.equal(run([module, '--', '--storage-format', '0:0=rgba8unorm'], '').status, 0);
});
