// Runs modules on Vulkan and their translations on Dawn, and compares. See docs/differential.md.
import { parseArgs } from 'node:util';
import { Judge } from './lib/judge.mjs';
import { findModules, inParallel, main, WORKERS } from './lib/tools.mjs';
import { FULL_RANGE_ROUNDS, ROUNDS } from './lib/values.mjs';
import { Tally } from './lib/verdicts.mjs';

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { seed: { type: 'string', default: '0' }, 'full-range': { type: 'boolean' } },
  });
  if (!positionals.length || !/^\d+$/.test(values.seed))
    throw new Error('usage: run [--seed N] [--full-range] MODULE_OR_FOLDER...');
  const settings = { seed: Number(values.seed), rounds: values['full-range'] ? FULL_RANGE_ROUNDS : ROUNDS };
  const judges = Array.from({ length: WORKERS }, () => new Judge(settings));
  const tally = new Tally();
  await inParallel(
    findModules(positionals),
    judges,
    (file, judge) => judge.judge(file),
    (file, result) => tally.add(file, result),
  );
  tally.print();
  return tally.counts.different === 0;
});
