// run [--seed S] [--count N] [--deno PATH] FOLDER...: a damaged module must give a refusal or valid WGSL.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { driverEnvironment, findModules, installDawn, main, root, runOrThrow } from '../differential/lib/tools.mjs';

function complaintsOf(command, parameters, folder, env) {
  const report = path.join(folder, 'report');
  runOrThrow(command, [...parameters, path.join(root, 'test/damage/validate.mjs'), folder, report], { env, stdio: ['ignore', 'ignore', 2] });
  return fs.readFileSync(report, 'utf8').split('\n').filter(Boolean);
}

main(async () => {
  const options = { seed: { type: 'string', default: '1' }, count: { type: 'string', default: '2000' }, deno: { type: 'string' } };
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  const input = findModules(positionals).join('\n');
  installDawn();
  runOrThrow(path.join(root, 'fuzzers/build'), []);

  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'damage-'));
  const damage = spawnSync(path.join(root, 'build-fuzz/fuzzers/spirv2wgsl_damage'), [values.seed, values.count, folder],
    { input, stdio: ['pipe', 2, 2], timeout: 60_000 + 100 * values.count });
  if (damage.status !== 0) {
    console.log(`crashed or hung on ${folder}/last.spv`);
    return false;
  }
  const complaints = complaintsOf(process.execPath, [], folder);
  if (values.deno) {
    const env = { ...driverEnvironment('lavapipe'), DENO_NO_UPDATE_CHECK: '1', NO_COLOR: '1' };
    complaints.push(...complaintsOf(values.deno, ['run', '--no-config', '--allow-all', '--unstable-webgpu'], folder, env));
  }
  const accepted = fs.readdirSync(folder).filter((name) => name.endsWith('.wgsl')).length;
  complaints.forEach((complaint) => console.log(complaint));
  console.log(`${values.count} damaged: ${values.count - accepted} refused, ${accepted} translated, ${complaints.length} invalid, 0 crashed`);
  if (!complaints.length) fs.rmSync(folder, { recursive: true });
  return !complaints.length;
});
