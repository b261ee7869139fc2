// The library's peak heap and size.
import { statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { measureHeap, run } from './tools.mjs';

/** @typedef {import('./tools.mjs').Setup} Setup */
/** @typedef {import('./tools.mjs').Row} Row */

/**
 * @param {Setup} setup
 * @returns {Row[]}
 */
export function measurePeakHeap(setup) {
  const shares = [...measureHeap(setup)].map(([module, { figure, outputBytes }]) => ({
    module,
    bytes: figure,
    share: figure / (256 * 1024 + 12 * (statSync(module).size + outputBytes)),
  }));
  const [worst] = shares.sort((a, b) => b.share - a.share);
  const over = shares.filter(({ share }) => share > 1).length;
  return [
    {
      name: 'Peak heap / (256 KiB + 12 x (in + out))',
      value: worst.share,
      atMost: 1,
      detail: `${basename(worst.module)}, ${Math.round(worst.bytes / 1024)} KiB; ${over} of ${shares.length} over`,
    },
  ];
}

/**
 * @param {Setup} setup
 * @returns {Row[]}
 */
export function measureSize(setup) {
  const stripped = join(setup.scratch, 'stripped.so');
  run('strip', '-o', stripped, join(setup.build, 'libspirv2wgsl.so'));
  return [{ name: 'Shared library, stripped, KiB', value: statSync(stripped).size / 1024, atMost: 560 }];
}
