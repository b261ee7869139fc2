// Runs modules on Vulkan and their translations on Dawn and naga, and compares. See docs/differential.md.
import { parseArgs } from 'node:util';
import { Judge } from './lib/judge.mjs';
import { findModules, inParallel, main, WORKERS } from './lib/tools.mjs';
import { splitArguments } from './lib/translator.mjs';
import { FULL_RANGE_ROUNDS, ROUNDS } from './lib/values.mjs';
import { Tally } from './lib/verdicts.mjs';

await main(async () => {
  const { args, options } = splitArguments();
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { seed: { type: 'string', default: '0' }, 'full-range': { type: 'boolean' }, only: { type: 'string' } },
  });
  if (!positionals.length || !/^\d+$/.test(values.seed))
    throw new Error('usage: run [--seed N] [--full-range] [--only dawn|naga] MODULE_OR_FOLDER... [-- OPTION...]');
  const rounds = values['full-range'] ? FULL_RANGE_ROUNDS : ROUNDS;
  const settings = { seed: Number(values.seed), rounds, only: values.only, options };
  const judges = Array.from({ length: WORKERS }, () => new Judge(settings));
  const tally = new Tally();
  await inParallel(
    findModules(positionals),
    judges,
    (file, judge) => judge.judge(file),
    (file, result) => tally.add(file, result),
  );
  tally.print();
  if (!tally.counts.same && !tally.counts.different) console.error('error: nothing was judged');
  return tally.counts.different === 0 && tally.counts.same > 0;
});
