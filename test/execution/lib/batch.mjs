// Examines cases in parallel, and prints the outcome.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { inParallel } from '../../differential/lib/tools.mjs';
import { excuses } from '../../differential/lib/verdicts.mjs';
import { Examiner } from './examiner.mjs';

/**
 * @param {object[]} cases
 * @param {import('../../differential/lib/implementations.mjs').Implementation[][]} workers Those of each worker.
 * @param {string} [keep] A folder in which to leave the files.
 * @returns {Promise<boolean>} Whether none failed and some passed.
 */
export async function examineAll(cases, workers, keep) {
  const folder = keep ?? fs.mkdtempSync(path.join(os.tmpdir(), 'spirv2wgsl-execution-'));
  fs.mkdirSync(folder, { recursive: true });
  if (!keep) process.on('exit', () => fs.rmSync(folder, { recursive: true }));
  console.error(`executing ${cases.length} cases on Vulkan and ${workers[0].map(({ name }) => name).join(' and ')}`);
  const counts = { passed: 0, failed: 0, skipped: 0 };
  await inParallel(
    cases,
    workers.map((implementations) => new Examiner(folder, implementations)),
    (each, examiner) => examiner.examine(each),
    ({ name }, { faults, isExcused }) => {
      for (const fault of faults) console.log(`${name}: ${fault}`);
      counts[faults.length ? 'failed' : isExcused ? 'skipped' : 'passed']++;
    },
  );
  excuses.print();
  console.log(`${counts.passed} passed, ${counts.failed} failed${counts.skipped ? `, ${counts.skipped} skipped` : ''}`);
  return counts.failed === 0 && counts.passed > 0;
}
