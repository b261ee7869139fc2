// Builds the benchmarks, runs the chosen ones, and prints each figure beside its target.
import { existsSync, mkdtempSync, readFileSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { measureBatch, measureStart } from './command.mjs';
import { measurePeakHeap, measureSize } from './footprint.mjs';
import { measureGrowth } from './growth.mjs';
import { measurePeers } from './peers.mjs';
import { print, run } from './tools.mjs';

/** @typedef {import('./tools.mjs').Row} Row */

/** @type {Record<string, (setup: import('./tools.mjs').Setup) => Row[]>} */
const MEASURES = {
  peers: measurePeers,
  start: measureStart,
  batch: measureBatch,
  growth: measureGrowth,
  heap: measurePeakHeap,
  size: measureSize,
};
const USAGE = `usage: bench/run [--build DIR] [--only ${Object.keys(MEASURES)}] FOLDER...`;
const CHECKOUT = fileURLToPath(new URL('..', import.meta.url));

/**
 * @param {string} folder
 * @returns {void}
 */
function build(folder) {
  const cache = join(folder, 'CMakeCache.txt');
  if (!existsSync(cache)) run('cmake', '-S', CHECKOUT, '-B', folder, '-DCMAKE_BUILD_TYPE=Release');
  if (!/^CMAKE_BUILD_TYPE:\w+=Rel/m.test(readFileSync(cache, 'utf8'))) {
    throw new Error(`${folder} is not a release build`);
  }
  const targets = ['spirv2wgsl', 'spirv2wgsl_bench', 'spirv2wgsl_heap', 'spirv2wgsl_shared'];
  run('cmake', '--build', folder, '--parallel', String(availableParallelism()), '--target', ...targets);
}

/**
 * @param {string} folder
 * @returns {string[]}
 */
function findModules(folder) {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => /\.spv$/i.test(name));
  if (names.length === 0) throw new Error(`${folder} holds no .spv file`);
  return names.sort().map((name) => resolve(folder, name));
}

/** @returns {number} the exit status: 1 if a target is missed */
function main() {
  const { values, positionals } = parseArgs({
    options: { build: { type: 'string' }, only: { type: 'string' } },
    allowPositionals: true,
  });
  const names = values.only?.split(',') ?? Object.keys(MEASURES);
  if (positionals.length === 0 || !names.every((name) => Object.hasOwn(MEASURES, name))) throw new Error(USAGE);
  const folders = positionals.map(findModules);
  const modules = folders.flat();
  const folder = resolve(values.build ?? join(CHECKOUT, 'build'));
  build(folder);

  console.log(`${modules.length} modules; ${availableParallelism()} x ${cpus()[0]?.model}`);
  const setup = { build: folder, modules, folders, scratch: mkdtempSync(join(tmpdir(), 'spirv2wgsl-bench-')) };
  try {
    return names.flatMap((name) => MEASURES[name](setup).map(print)).includes(true) ? 1 : 0;
  } finally {
    rmSync(setup.scratch, { recursive: true });
  }
}

try {
  process.exitCode = main();
} catch (error) {
  console.error(`bench/run: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 2;
}
