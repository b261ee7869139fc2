// How long translated kernels run on Dawn, against their SPIR-V on Vulkan. Both run on one lavapipe, in CPU time,
// and must write the same.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { driverEnvironment, installLavapipe26, main } from '../../test/differential/lib/tools.mjs';
import { defaultTranslator, splitArguments } from '../../test/differential/lib/translator.mjs';
import { print, run } from '../tools.mjs';
import { openDawn, timeOnDawn } from './dawn.mjs';
import { KERNELS } from './ggml.mjs';

/** @typedef {import('./ggml.mjs').Kernel} Kernel */

const USAGE = 'usage: bench/kernels/run GGML_FOLDER [REGEX] [-- TRANSLATOR_OPTION...]';
const ROUNDS = 3;
const REPEATS = 4;
const MOST = { mean: 1.2, matrix: 1.25, other: 3 };

/** @returns {void} */
function useLavapipe() {
  if (!installLavapipe26()) throw new Error('Dawn needs lavapipe 26');
  Object.assign(process.env, driverEnvironment('lavapipe26'));
  // The tests trade the speed of its code for that of its compiler.
  delete process.env.GALLIVM_PERF;
  delete process.env.LP_NATIVE_VECTOR_WIDTH;
}

/**
 * @param {string} scratch a folder that holds the program vulkan_time
 * @param {string} module
 * @param {Kernel} kernel
 * @returns {import('./dawn.mjs').Timing}
 */
function timeOnVulkan(scratch, module, kernel) {
  const [push, ...files] = [Uint32Array.from(kernel.push), ...kernel.buffers].map((data, i) => {
    const file = join(scratch, `buffer${i}`);
    writeFileSync(file, data);
    return file;
  });
  const words = [module, REPEATS, ...kernel.groups, push, kernel.constants.join(), ...files];
  const time = Number(run(join(scratch, 'vulkan_time'), ...words.map(String)));
  return { time, written: new Uint8Array(readFileSync(`${files[kernel.output]}.out`)).buffer };
}

/**
 * @param {ArrayBuffer} expected
 * @param {ArrayBuffer} actual
 * @param {Kernel} kernel
 * @returns {boolean} false also if nothing was written
 */
function agree(expected, actual, { isExact }) {
  const [a, b] = [expected, actual].map((data) => [...(isExact ? new Uint8Array(data) : new Float32Array(data))]);
  const largest = a.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return largest > 0 && a.every((value, i) => Math.abs(value - b[i]) <= (isExact ? 0 : 1e-4 * largest));
}

main(async () => {
  const { args, options } = splitArguments();
  const { positionals } = parseArgs({ args, allowPositionals: true });
  const [folder, pattern = ''] = positionals;
  if (!folder || positionals.length > 2) throw new Error(USAGE);
  const names = Object.keys(KERNELS).filter((name) => name.match(pattern));
  if (names.length === 0) throw new Error(`no kernel matches ${pattern}`);

  useLavapipe();
  const scratch = mkdtempSync(join(tmpdir(), 'spirv2wgsl-kernels-'));
  process.on('exit', () => rmSync(scratch, { recursive: true }));
  const source = fileURLToPath(new URL('vulkan_time.c', import.meta.url));
  run(process.env.CC || 'cc', '-O1', source, '-o', join(scratch, 'vulkan_time'), '-lvulkan');
  const device = await openDawn();

  let product = 1;
  let hasMissed = false;
  for (const name of names) {
    const kernel = KERNELS[name]();
    const module = join(folder, `${name}.spv`);
    const wgsl = join(scratch, 'kernel.wgsl');
    const constants = kernel.constants.flatMap((value, id) => ['--constant', `${id}=${value}`]);
    run(defaultTranslator(), module, '--emit', 'wgsl,reflection', '-o', wgsl, ...constants, ...options);
    const { entries } = JSON.parse(readFileSync(join(scratch, 'kernel.json'), 'utf8')).bindGroups[0];
    // A shared machine's speed drifts, so the two take turns.
    let [onVulkan, onDawn] = [Infinity, Infinity];
    for (let round = 0; round < ROUNDS; round++) {
      const vulkan = timeOnVulkan(scratch, module, kernel);
      const dawn = await timeOnDawn(device, readFileSync(wgsl, 'utf8'), entries, kernel, REPEATS);
      if (!agree(vulkan.written, dawn.written, kernel)) throw new Error(`${name} writes other values on Dawn`);
      onVulkan = Math.min(onVulkan, vulkan.time);
      onDawn = Math.min(onDawn, dawn.time);
    }
    const value = onDawn / onVulkan;
    const atMost = /^(matmul|mul_mat)/.test(name) ? MOST.matrix : MOST.other;
    const detail = `${onDawn.toFixed(1)} ms against ${onVulkan.toFixed(1)} ms`;
    hasMissed = print({ name, value, atMost, detail }) || hasMissed;
    product *= value;
  }
  const atMost = names.length === Object.keys(KERNELS).length ? MOST.mean : undefined;
  return !print({ name: 'geometric mean', value: product ** (1 / names.length), atMost }) && !hasMissed;
});
