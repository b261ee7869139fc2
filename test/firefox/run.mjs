// Executes cases on Vulkan and their translations in Firefox, and compares. See docs/differential.md.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Implementation, nagaDriverFor } from '../differential/lib/implementations.mjs';
import { main } from '../differential/lib/tools.mjs';
import { examineAll } from '../execution/lib/batch.mjs';
import { CASES, findCases } from '../execution/lib/cases.mjs';
import { Firefox } from './browser.mjs';

const OWN_CASES = fileURLToPath(new URL('cases', import.meta.url));
// The cases of this folder, and an execution case for each stage and each main part of the translator.
const HANDFUL = [
  'naga-.*',
  'constant-operations.comp',
  'flow-loop-shapes.comp',
  'half-storage-members.comp',
  'image-projection-and-cubes.frag',
  'layout-row-major-products.comp',
  'multisample-id-moves-position.frag',
  'stage-blocks-out.vert',
];

await main(async () => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { keep: { type: 'string' } } });
  if (positionals.length > 1) throw new Error('usage: run [--keep FOLDER] [PATTERN]');
  const patterns = positionals.length ? positionals : HANDFUL.map((name) => `^${name}$`);
  const cases = patterns.flatMap((pattern) => findCases(new RegExp(pattern), [OWN_CASES, CASES]));
  // One browser: starting a second costs more than it saves.
  const firefox = new Implementation('Firefox', (driver) => new Firefox(driver), nagaDriverFor);
  return examineAll(cases, [[firefox]], values.keep);
});
