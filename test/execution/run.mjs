// Executes each case on Vulkan and its translations on Dawn and naga, and compares. See README.md.
import { parseArgs } from 'node:util';
import { main, WORKERS } from '../differential/lib/tools.mjs';
import { splitArguments } from '../differential/lib/translator.mjs';
import { executors } from '../differential/lib/webgpu.mjs';
import { examineAll } from './lib/batch.mjs';
import { findCases } from './lib/cases.mjs';

await main(async () => {
  const { args, options } = splitArguments();
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: { keep: { type: 'string' }, only: { type: 'string' } },
  });
  if (positionals.length > 1) throw new Error('usage: run [--keep FOLDER] [--only dawn|naga] [PATTERN] [-- OPTION...]');
  const cases = findCases(new RegExp(positionals[0] ?? ''));
  for (const each of cases) each.options.push(...options);
  const workers = Array.from({ length: WORKERS }, () => executors(values.only));
  return examineAll(cases, workers, values.keep);
});
