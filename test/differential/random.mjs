// Judges seeded random programs, as compiled and after spirv-opt -O. See docs/differential.md.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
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
  judge = new Judge({ rounds: FULL_RANGE_ROUNDS });

  // Writes NAME.comp, NAME.spv and NAME.opt.spv, and returns the paths of the modules.
  async build(name, seed) {
    const { source, vulkanMinor } = generateProgram(seed);
    const [plain, optimized] = [`${name}.spv`, `${name}.opt.spv`];
    fs.writeFileSync(`${name}.comp`, source);
    const reply = await this.compiler.ask(encodeValues([source, vulkanMinor])).catch((error) => {
      throw new Error(`${name}.comp does not compile: ${error.message}`);
    });
    fs.writeFileSync(plain, decodeBlobs(reply)[0]);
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

  // Compiling for Vulkan is the dearest step. The programs are well defined, so one run of the plain module is the
  // answer for both forms, and a form is given the whole treatment only if its translation does not match that.
  async judgeForms(files) {
    const { judge } = this,
      results = [];
    let reference, expected;
    for (const file of files) {
      const quick = await verdictOf(async () => {
        const [trial] = await judge.trialsOf(file);
        reference ??= trial;
        expected ??= await judge.runOriginal(reference);
        const actual = await judge.runTranslation({ ...trial, plan: reference.plan });
        new Comparison().add(reference.plan, actual, expected, expected).conclude();
      });
      results.push({ file, ...(quick.verdict === 'same' ? quick : await judge.judge(file)) });
    }
    return results.sort((a, b) => SEVERITY.indexOf(b.verdict) - SEVERITY.indexOf(a.verdict))[0];
  }

  // The files of a program are kept unless it is judged the same.
  async run(folder, seed) {
    const name = path.join(folder, `${seed}`);
    let result;
    const building = await verdictOf(async () => {
      result = await this.judgeForms(await this.build(name, seed));
    });
    if (result?.verdict === 'same') for (const ending of ['.comp', '.spv', '.opt.spv']) fs.rmSync(name + ending);
    return result ?? { file: `${name}.spv`, ...building };
  }
}

await main(async () => {
  const { values } = parseArgs({
    options: {
      seed: { type: 'string', default: '1' },
      count: { type: 'string', default: '100' },
      print: { type: 'boolean' },
    },
  });
  if (!/^\d+$/.test(values.seed) || !/^[1-9]\d*$/.test(values.count))
    throw new Error('usage: random [--seed S] [--count N] [--print]');
  if (values.print) {
    process.stdout.write(generateProgram(Number(values.seed)).source);
    return true;
  }
  const seeds = Array.from({ length: Number(values.count) }, (_, index) => Number(values.seed) + index);
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'spirv2wgsl-random-'));
  const workers = Array.from({ length: WORKERS }, () => new Worker());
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
