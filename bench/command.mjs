// The whole process: start-up and batches.
import { copyFileSync, mkdirSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { measureHeap, run } from './tools.mjs';

/** @typedef {import('./tools.mjs').Setup} Setup */
/** @typedef {import('./tools.mjs').Row} Row */

const ROUNDS = 5;
const BATCH_FILES = 10000;

/**
 * @param {Setup} setup
 * @returns {string[]} the modules that translate, smallest first
 */
function acceptedBySize(setup) {
  return [...measureHeap(setup).keys()].sort((a, b) => statSync(a).size - statSync(b).size);
}

/**
 * @param {Setup} setup
 * @returns {Row[]}
 */
export function measureStart(setup) {
  const modules = acceptedBySize(setup);
  const module = modules[Math.floor(modules.length / 4)];
  const command = [join(setup.build, 'spirv2wgsl'), module].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
  const commands = ['/bin/true', command.join(' ')];
  const report = join(setup.scratch, 'hyperfine.json');
  let [idle, ours] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    run('hyperfine', '--shell=none', '--warmup=20', '--runs=200', '--export-json', report, ...commands);
    const { results } = JSON.parse(readFileSync(report, 'utf8'));
    idle = Math.min(idle, results[0].median * 1000);
    ours = Math.min(ours, results[1].median * 1000);
  }
  const detail = `${ours.toFixed(2)} ms / ${idle.toFixed(2)} ms, a module of ${statSync(module).size} bytes`;
  return [{ name: 'Whole process / /bin/true', value: ours / idle, atMost: 2.5, detail }];
}

/**
 * Copies the modules in turn, so that the largest is in every batch.
 * @param {Setup} setup
 * @param {string[]} modules
 * @param {number} count
 * @returns {string} the folder
 */
function makeBatch(setup, modules, count) {
  const folder = join(setup.scratch, `batch-${count}`);
  mkdirSync(folder);
  for (let i = 0; i < count; i++) copyFileSync(modules[i % modules.length], join(folder, `${i}.spv`));
  return folder;
}

/**
 * @param {Setup} setup
 * @param {string} folder
 * @param {number} threads
 * @returns {{seconds: number, kibibytes: number}}
 */
function runBatch(setup, folder, threads) {
  const [output, report] = [mkdtempSync(join(setup.scratch, 'wgsl-')), join(setup.scratch, 'time')];
  const command = [join(setup.build, 'spirv2wgsl'), folder, '--out-dir', output, `-j${threads}`];
  const start = performance.now();
  run('time', '--format=%M', '--output', report, ...command);
  const seconds = (performance.now() - start) / 1000;
  rmSync(output, { recursive: true });
  return { seconds, kibibytes: Number(readFileSync(report, 'utf8')) };
}

/**
 * @param {Setup} setup
 * @returns {Row[]}
 */
export function measureBatch(setup) {
  const accepted = acceptedBySize(setup).reverse();
  const stride = Math.ceil(accepted.length / (BATCH_FILES / 10));
  const modules = accepted.filter((_, index) => index % stride === 0);
  const [few, many] = [BATCH_FILES / 10, BATCH_FILES].map((count) => makeBatch(setup, modules, count));
  let [serial, parallel] = [Infinity, Infinity];
  for (let round = 0; round < ROUNDS; round++) {
    serial = Math.min(serial, runBatch(setup, many, 1).seconds);
    parallel = Math.min(parallel, runBatch(setup, many, 2).seconds);
  }
  const [small, large] = [few, many].map((folder) => runBatch(setup, folder, 1).kibibytes);
  return [
    {
      name: `Batch of ${BATCH_FILES}, -j 1 / -j 2`,
      value: serial / parallel,
      atLeast: 1.6,
      detail: `${serial.toFixed(2)} s / ${parallel.toFixed(2)} s`,
    },
    { name: 'Batch memory, ten times the files', value: large / small, detail: `${large} KiB / ${small} KiB resident` },
  ];
}
