// Executes each case on Vulkan and its translations on Dawn and naga, and compares. See README.md.
import { parseArgs } from 'node:util';
import { main, WORKERS } from '../differential/lib/tools.mjs';
import { executors } from '../differential/lib/webgpu.mjs';
import { examineAll } from './lib/batch.mjs';
import { findCases } from './lib/cases.mjs';

await main(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { keep: { type: 'string' }, only: { type: 'string' } },
  });
  if (positionals.length > 1) throw new Error('usage: run [--keep FOLDER] [--only dawn|naga] [PATTERN]');
  const cases = findCases(new RegExp(positionals[0] ?? ''));
  const workers = Array.from({ length: WORKERS }, () => executors(values.only));
  return examineAll(cases, workers, values.keep);
});
