// Executes each case on Vulkan and its translations on Dawn, and compares. See README.md.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { inParallel, main, WORKERS } from '../differential/lib/tools.mjs';
import { findCases } from './lib/cases.mjs';
import { Examiner } from './lib/examiner.mjs';

await main(async () => {
  const {
    values: { keep },
    positionals,
  } = parseArgs({ allowPositionals: true, options: { keep: { type: 'string' } } });
  if (positionals.length > 1) throw new Error('usage: run [--keep FOLDER] [PATTERN]');
  const cases = findCases(new RegExp(positionals[0] ?? ''));
  const folder = keep ?? fs.mkdtempSync(path.join(os.tmpdir(), 'spirv2wgsl-execution-'));
  fs.mkdirSync(folder, { recursive: true });
  if (!keep) process.on('exit', () => fs.rmSync(folder, { recursive: true }));
  const examiners = Array.from({ length: WORKERS }, () => new Examiner(folder));
  let failed = 0;
  await inParallel(
    cases,
    examiners,
    (each, examiner) => examiner.examine(each),
    ({ name }, faults) => {
      for (const fault of faults) console.log(`${name}: ${fault}`);
      failed += faults.length > 0;
    },
  );
  console.log(`${cases.length - failed} passed, ${failed} failed`);
  return failed === 0;
});
