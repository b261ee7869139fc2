// Instructions, time and memory when the input grows tenfold, in each way that could hide a quadratic cost.
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SHAPES } from './shapes.mjs';
import { keepBest, measure, run } from './tools.mjs';

/** @typedef {import('./tools.mjs').Setup} Setup */
/** @typedef {import('./tools.mjs').Row} Row */

// A shared machine's speed drifts, and a long run catches a quiet moment less often than a short one.
const ROUNDS = 12;

/**
 * @param {Setup} setup
 * @param {(typeof SHAPES)[number]} shape
 * @param {number} scale
 * @returns {string} the module's path
 */
function generate(setup, shape, scale) {
  const path = join(setup.scratch, `${shape.name} x${scale}.spv`);
  const source = `${path}.${shape.extension}`;
  writeFileSync(source, shape.source(scale));
  run(shape.extension === 'spvasm' ? 'spirv-as' : 'glslangValidator', '--target-env', 'vulkan1.1', source, '-o', path);
  return path;
}

/**
 * @param {Setup} setup
 * @param {string} module
 * @returns {number} thousands of instructions in one translation
 */
function countInstructions(setup, module) {
  const [list, profile] = ['list', 'profile'].map((name) => join(setup.scratch, name));
  writeFileSync(list, module);
  run('valgrind', '--quiet', '--tool=callgrind', `--callgrind-out-file=${profile}`, '--toggle-collect=main',
    join(setup.build, 'spirv2wgsl_heap'), list);
  // The program translates each module twice.
  return Number(/^summary: (\d+)/m.exec(readFileSync(profile, 'utf8'))?.[1]) / 2000;
}

/**
 * @param {Setup} setup
 * @returns {Row[]}
 */
export function measureGrowth(setup) {
  return SHAPES.flatMap((shape) => {
    const modules = [1, 10].map((scale) => generate(setup, shape, scale));
    // The command gives the reason if one is refused. The validator is too slow for the larger.
    run(join(setup.build, 'spirv2wgsl'), '--validate', modules[0]);
    run(join(setup.build, 'spirv2wgsl'), modules[1]);
    /** @type {Map<string, number>[]} */
    const [times, heaps] = [new Map(), new Map()];
    keepBest(heaps, measure(setup, join(setup.build, 'spirv2wgsl_heap'), modules));
    for (let round = 0; round < ROUNDS; round++) {
      keepBest(times, measure(setup, join(setup.build, 'spirv2wgsl_bench'), modules, { repeats: 5 }));
    }
    const input = `${Math.round(statSync(modules[1]).size / 1024)} KiB in`;
    return [
      { kind: 'instructions', unit: 'k', figures: modules.map((module) => countInstructions(setup, module)) },
      { kind: 'time', unit: 'us', figures: [...times.values()] },
      { kind: 'heap', unit: 'KiB', figures: [...heaps.values()].map((bytes) => bytes / 1024) },
    ].map(({ kind, unit, figures: [small, large] }) => ({
      name: `Tenfold ${shape.name}: ${kind}`,
      value: large / small,
      atMost: kind === 'instructions' ? 11 : 12,
      detail: `${Math.round(large)} ${unit} / ${Math.round(small)} ${unit}, ${input}`,
    }));
  });
}
