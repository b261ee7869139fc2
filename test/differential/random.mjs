// Judges seeded random programs, as compiled and after spirv-opt -O. See docs/differential.md.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { amend } from './generator/amend.mjs';
import { generateProgram } from './generator/program.mjs';
import { Comparison } from './lib/compare.mjs';
import { Judge } from './lib/judge.mjs';
import { decodeBlobs, encodeValues, Server } from './lib/server.mjs';
import { execute, inParallel, main, nativeProgram, WORKERS } from './lib/tools.mjs';
import { REFUSED } from './lib/translator.mjs';
import { FULL_RANGE_ROUNDS } from './lib/values.mjs';
import { NotJudged, Tally, verdictOf } from './lib/verdicts.mjs';

const GLSLANG = [
  'glslang',
  'MachineIndependent',
  'GenericCodeGen',
  'OSDependent',
  'OGLCompiler',
  'SPIRV',
  'glslang-default-resource-limits',
  'SPIRV-Tools-opt',
  'SPIRV-Tools',
  'stdc++',
  'm',
  'pthread',
];
const SEVERITY = ['same', 'not judged', 'different'];

class Worker {
  compiler = new Server(nativeProgram('compiler', ['compiler.c'], GLSLANG), [], process.env);

  /** @param {string} [only] Picks Dawn or naga */
  constructor(only) {
    this.judge = new Judge({ rounds: FULL_RANGE_ROUNDS, only, options: ['--device-addresses', '2'] });
  }

  // Writes NAME.comp or NAME.frag, NAME.spv and NAME.opt.spv, and returns the paths of the modules.
  async build(name, { source, stage, vulkanMinor }) {
    const [plain, optimized] = [`${name}.spv`, `${name}.opt.spv`];
    fs.writeFileSync(`${name}.${stage}`, source);
    const request = encodeValues([source, vulkanMinor, Number(stage === 'frag')]);
    const reply = await this.compiler.ask(request).catch((error) => {
      throw new Error(`${name}.${stage} does not compile: ${error.message}`);
    });
    fs.writeFileSync(plain, amend(decodeBlobs(reply)[0]));
    const { status, errors } = await execute('spirv-opt', [
      '-O',
      '--scalar-block-layout',
      '--preserve-bindings',
      plain,
      '-o',
      optimized,
    ]);
    if (status !== 0) throw new NotJudged('spirv-opt fails on it', errors.split('\n')[0]);
    return [plain, optimized];
  }

  // Compiling for Vulkan is the dearest step. The programs are well defined, so one run of the plain module for each
  // setting is the answer for both forms, and a form is given the whole treatment only if it does not match that.
  async judgeForms(files) {
    const { judge } = this,
      results = [];
    const expected = [];
    let references;
    for (const file of files) {
      let frozen = [];
      const quick = await verdictOf(async () => {
        const trials = await judge.trialsOf(file),
          comparison = new Comparison();
        references ??= trials;
        frozen = trials[0].translated.reflection.frozenConstants ?? [];
        // The optimizer may have removed every constant, so the settings are the plain module's too.
        for (const [index, reference] of references.entries()) {
          const { plan, constants } = reference;
          expected[index] ??= await judge.runOriginal(reference);
          const actual = await judge.runTranslation({ ...trials[0], plan, constants });
          comparison.add(plan, actual, expected[index], expected[index]);
        }
        comparison.conclude();
      });
      const result = quick.verdict === 'same' ? quick : await judge.judge(file);
      // WGSL can leave every constant here settable, and one that is frozen would escape the other settings.
      if (frozen.length && result.verdict === 'same')
        results.push({ file, verdict: 'different', message: `constant ${frozen[0].id} is frozen without need` });
      else results.push({ file, ...result });
    }
    return results.sort((a, b) => SEVERITY.indexOf(b.verdict) - SEVERITY.indexOf(a.verdict))[0];
  }

  // The files of a program are kept unless it is judged the same.
  async run(folder, seed) {
    const name = path.join(folder, `${seed}`),
      program = generateProgram(seed);
    let result;
    const building = await verdictOf(async () => {
      result = await this.judgeForms(await this.build(name, program));
    });
    if (result?.verdict === 'same')
      for (const ending of [program.stage, 'spv', 'opt.spv']) fs.rmSync(`${name}.${ending}`);
    return result ?? { file: `${name}.spv`, ...building };
  }
}

await main(async () => {
  const { values } = parseArgs({
    options: {
      seed: { type: 'string', default: '1' },
      count: { type: 'string', default: '100' },
      only: { type: 'string' },
      print: { type: 'boolean' },
    },
  });
  if (!/^\d+$/.test(values.seed) || !/^[1-9]\d*$/.test(values.count))
    throw new Error('usage: random [--seed S] [--count N] [--only dawn|naga] [--print]');
  if (values.print) {
    process.stdout.write(generateProgram(Number(values.seed)).source);
    return true;
  }
  const seeds = Array.from({ length: Number(values.count) }, (_, index) => Number(values.seed) + index);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'spirv2wgsl-random-'));
  const workers = Array.from({ length: WORKERS }, () => new Worker(values.only));
  const tally = new Tally();
  await inParallel(
    seeds,
    workers,
    (seed, worker) => worker.run(folder, seed),
    (seed, result) => tally.add(result.file, result),
  );
  if (!fs.readdirSync(folder).length) fs.rmdirSync(folder);
  tally.print();
  // Every program is valid and has an exact translation, so a refusal is a failure too.
  return tally.counts.different === 0 && !tally.reasons.has(REFUSED);
});
