// In-process time, against naga's front end and SPIRV-Cross.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { keepBest, measure, run } from './tools.mjs';

/** @typedef {import('./tools.mjs').Setup} Setup */
/** @typedef {import('./tools.mjs').Row} Row */

const ROUNDS = 7;
// The modules of a folder this small each get a row.
const FEW_MODULES = 5;
const WGPU_PACKAGES = ['wgpu-native=27.0.4.0', 'webgpu-headers=0.0.0.2024.11.12.bac5208'];

/**
 * @param {Setup} setup
 * @param {string} name
 * @param {string[]} flags
 * @returns {string} the program
 */
function buildPeer(setup, name, flags) {
  const sources = [`peers/${name}.c`, 'harness.c'].map((path) => fileURLToPath(new URL(path, import.meta.url)));
  const program = join(setup.scratch, name);
  run('cc', '-std=c11', '-O2', '-Wall', '-Wextra', '-Werror', ...sources, ...flags, '-o', program);
  return program;
}

/** @returns {string[]} the compiler flags for wgpu-native, which is installed on first use */
function findWgpu() {
  const prefix = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'spirv2wgsl-bench', 'wgpu-native-27');
  const libraries = join(prefix, 'lib');
  if (!existsSync(join(prefix, 'include', 'webgpu.h'))) {
    run('micromamba', 'create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', ...WGPU_PACKAGES);
  }
  return ['-isystem', join(prefix, 'include'), `-L${libraries}`, `-Wl,-rpath,${libraries}`, '-lwgpu_native'];
}

/** @typedef {{program: string, repeats: number, mayCrash: boolean, best: Map<string, number>}} Runner */

/**
 * @param {string} name
 * @param {Runner} ours
 * @param {Runner} peer
 * @param {string[]} modules
 * @returns {Row}
 */
function compare(name, ours, peer, modules) {
  const both = modules.filter((module) => ours.best.has(module) && peer.best.has(module));
  const [a, b] = [ours, peer].map(({ best }) => both.reduce((sum, module) => sum + (best.get(module) ?? 0), 0) / 1000);
  return { name, value: a / b, detail: `${a.toFixed(2)} ms / ${b.toFixed(2)} ms, ${both.length} accepted by both` };
}

/**
 * @param {Setup} setup
 * @returns {Row[]}
 */
export function measurePeers(setup) {
  /** @type {Runner[]} */
  const runners = [
    { program: join(setup.build, 'spirv2wgsl_bench'), repeats: 8, mayCrash: false },
    { program: buildPeer(setup, 'naga_front', findWgpu()), repeats: 8, mayCrash: true },
    { program: buildPeer(setup, 'spirv_cross', ['-lspirv-cross-c-shared']), repeats: 1, mayCrash: true },
  ].map((runner) => ({ ...runner, best: new Map() }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const runner of runners) {
      const modules = round === 0 ? setup.modules : [...runner.best.keys()];
      keepBest(runner.best, measure(setup, runner.program, modules, runner));
    }
  }

  const [ours, naga, cross] = runners;
  const singles = setup.folders.filter((modules) => modules.length <= FEW_MODULES).flat();
  return [
    { ...compare("Time / naga's front end", ours, naga, setup.modules), atMost: 0.36 },
    ...singles.map((module) => ({
      ...compare(`  ${basename(module)}`, ours, naga, [module]),
      ...(naga.best.has(module) ? { atMost: 0.6 } : { detail: 'naga refuses it' }),
    })),
    compare('Time / SPIRV-Cross (to GLSL)', ours, cross, setup.modules),
  ];
}
