// Shows that the pipeline check can fail, and that one module's failure does not decide the next one's outcome.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { LOSES_DEVICE, moduleOf, runPlanted } from '../differential/faults/planting.mjs';
import { optionsFileOf } from '../differential/lib/translator.mjs';

const run = (parameters, script) => runPlanted('pipelines/run', parameters, script);

test('a lost device fails its module, and the next gets a new one', () => {
  // More than there are workers, so that some worker has a module after a loss.
  const sound = Array(9).fill(moduleOf('transform.vert'));
  const { status, stdout } = run(['--only', 'naga', moduleOf('constant.frag'), ...sound], LOSES_DEVICE);
  assert.match(stdout, /constant\.frag\.spv: naga: failed: the device is lost/);
  assert.match(stdout, /\n9 passed, 1 failed, 0 skipped\n$/);
  assert.equal(status, 1);
});

test('an override that breaks creation only at a boundary is found', () => {
  const module = moduleOf('arithmetic.comp');
  assert.equal(run([module], '').status, 0);
  const { status, stdout } = run([module], String.raw`s/\* gain/* f32(1 \/ i32(gain))/`);
  assert.match(stdout, /Dawn: failed: with \d+=0: /);
  assert.equal(status, 1);
});

test('options reach the translator, from the command line and from a file', () => {
  const module = moduleOf('unformatted.comp'),
    options = ['--storage-format', '0:0=rgba8unorm'];
  const refused = run([module], '');
  assert.match(refused.stdout, /\n0 passed, 0 failed, 2 skipped\n$/);
  assert.equal(refused.status, 1);
  assert.equal(run([module, '--', ...options], '').status, 0);
  fs.writeFileSync(optionsFileOf(module), options.join('\n'));
  assert.equal(run([module], '').status, 0);
});
