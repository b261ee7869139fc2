// Runs programs and reads their figures.
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';

/**
 * @typedef {object} Setup
 * @property {string} build the CMake build folder
 * @property {string} scratch a folder that is removed afterwards
 * @property {string[]} modules the SPIR-V files to measure
 * @property {string[][]} folders the same files, by the folder that they were found below
 */

/**
 * One line of the report.
 * @typedef {object} Row
 * @property {string} name
 * @property {number} value
 * @property {number} [atMost]
 * @property {number} [atLeast]
 * @property {string} [detail]
 */

/** @typedef {Map<string, {figure: number, outputBytes: number}>} Figures */

/**
 * @param {string} program
 * @param {string[]} words
 * @returns {import('node:child_process').SpawnSyncReturns<string>}
 */
function spawn(program, words) {
  const outcome = spawnSync(program, words, { encoding: 'utf8', maxBuffer: 2 ** 30 });
  if (outcome.error) throw new Error(`cannot run ${program}: ${outcome.error.message}`);
  return outcome;
}

/**
 * @param {string} program
 * @param {...string} words
 * @returns {string} its standard output
 */
export function run(program, ...words) {
  const { status, stdout, stderr } = spawn(program, words);
  if (status !== 0) throw new Error(`${program} failed:\n${stdout}${stderr}`);
  return stdout;
}

/**
 * Runs a program made with harness.c.
 * @param {Setup} setup
 * @param {string} program
 * @param {string[]} modules
 * @param {{repeats?: number, mayCrash?: boolean}} [options] a crash then counts as a refusal
 * @returns {Figures} for the modules that it accepts
 */
export function measure(setup, program, modules, { repeats, mayCrash } = {}) {
  const list = join(setup.scratch, 'list');
  /** @type {Figures} */
  const figures = new Map();
  for (let next = 0; next < modules.length; next++) {
    writeFileSync(list, modules.slice(next).join('\n'));
    const { status, signal, stdout, stderr } = spawn(program, repeats ? [list, String(repeats)] : [list]);
    for (const line of stdout.split('\n').slice(0, -1)) {
      const [verdict, figure, outputBytes] = line.split('\t').slice(-3);
      if (verdict === 'ok') figures.set(modules[next], { figure: Number(figure), outputBytes: Number(outputBytes) });
      next++;
    }
    if (status !== 0 && !(signal && mayCrash)) {
      throw new Error(`${program} failed at ${modules[next]}: ${signal ?? stderr}`);
    }
  }
  return figures;
}

/**
 * Keeps each module's lowest figure. A shared machine's speed drifts within seconds, so whatever is compared takes
 * turns, and only the best of several rounds counts.
 * @param {Map<string, number>} best
 * @param {Figures} figures
 * @returns {void}
 */
export function keepBest(best, figures) {
  for (const [module, { figure }] of figures) best.set(module, Math.min(figure, best.get(module) ?? Infinity));
}

/**
 * @param {Setup} setup
 * @returns {Figures} the peak heap of each module that spirv2wgsl accepts
 */
export function measureHeap(setup) {
  const figures = measure(setup, join(setup.build, 'spirv2wgsl_heap'), setup.modules);
  if (figures.size === 0) throw new Error('spirv2wgsl accepts none of the modules');
  return figures;
}

/**
 * @param {Row} row
 * @returns {boolean} whether it misses its target
 */
export function print({ name, value, atMost, atLeast, detail = '' }) {
  const target = atMost ? `<= ${atMost}` : atLeast ? `>= ${atLeast}` : '';
  const missed = target !== '' && !(value <= (atMost ?? Infinity) && value >= (atLeast ?? 0));
  const figure = Number.isNaN(value) ? '-' : value.toFixed(2);
  const verdict = missed ? 'MISSED' : target && 'met';
  console.log(`${name.padEnd(48)}${figure.padStart(7)}  ${target.padEnd(7)} ${verdict.padEnd(7)}${detail}`.trimEnd());
  return missed;
}
