// Creates a pipeline from each module's WGSL and reflection, on Dawn and on naga. See docs/differential.md.
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { implementationsOf } from '../differential/lib/implementations.mjs';
import { findModules, inParallel, main, WORKERS } from '../differential/lib/tools.mjs';
import { defaultTranslator, optionsBeside, splitArguments, translate } from '../differential/lib/translator.mjs';
import { excuses, verdictOf } from '../differential/lib/verdicts.mjs';
import { overrideSettings } from './overrides.mjs';

const CHILD = fileURLToPath(new URL('process.mjs', import.meta.url));

// NAME.vert.spv pairs with NAME.frag.spv in the same folder.
function pairsAmong(modules) {
  return modules
    .filter((file) => file.endsWith('.vert.spv'))
    .map((file) => [file, file.replace(/vert\.spv$/, 'frag.spv')])
    .filter(([, fragment]) => modules.includes(fragment));
}

/** @typedef {import('../differential/lib/implementations.mjs').Implementation} Implementation */

/** @param {Implementation} implementation @param {object} job @param {string} subject */
async function attempt(implementation, job, subject) {
  const { rejection, lacking } = await implementation.ask(job);
  if (rejection) return { outcome: 'failed', message: rejection };
  if (lacking) excuses.add(implementation.name, lacking, subject);
  return { outcome: lacking ? 'beyond the adapter' : 'created' };
}

/**
 * @param {string[]} files One module, or a pair to link.
 * @param {Implementation[]} implementations
 * @param {string[]} options
 * @returns {Promise<{outcome: string, message?: string}[]>} One for each implementation.
 */
async function check(files, implementations, options) {
  const isLinked = files.length > 1;
  let job;
  const { verdict, message } = await verdictOf(async () => {
    const parameters = [...options, ...files.flatMap(optionsBeside), ...(isLinked ? ['--link'] : []), ...files];
    const { code, reflection, target } = await translate(defaultTranslator(), parameters);
    const settings = overrideSettings(files, reflection);
    job = { code, reflection, target, requiredFeatures: reflection.requiredFeatures, isLinked, settings };
  });
  if (!job) return implementations.map(() => ({ outcome: verdict === 'different' ? 'failed' : 'refused', message }));
  return Promise.all(implementations.map((implementation) => attempt(implementation, job, files.join())));
}

await main(async () => {
  const { args, options } = splitArguments();
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options: { only: { type: 'string' } } });
  if (!positionals.length) throw new Error('usage: run [--only dawn|naga] MODULE_OR_FOLDER... [-- OPTION...]');
  const modules = findModules(positionals);
  const workers = Array.from({ length: WORKERS }, () => implementationsOf(CHILD, values.only));
  const names = workers[0].map(({ name }) => name);
  const rows = new Map(
    names.flatMap((name) =>
      ['modules', 'linked pairs'].map((kind) => [
        `${name}, ${kind}`,
        { created: 0, failed: 0, 'beyond the adapter': 0, refused: 0 },
      ]),
    ),
  );
  const items = [...modules.map((file) => [file]), ...pairsAmong(modules)];
  const work = (files, implementations) => check(files, implementations, options);
  await inParallel(items, workers, work, (files, results) => {
    results.forEach(({ outcome, message }, index) => {
      rows.get(`${names[index]}, ${files.length > 1 ? 'linked pairs' : 'modules'}`)[outcome]++;
      const isRepeat = outcome === 'refused' && index > 0;
      if (message && !isRepeat)
        console.log(`${files.join(' + ')}: ${names[index]}: ${outcome}: ${message.replace(/\s+/g, ' ').slice(0, 500)}`);
    });
  });
  excuses.print();
  for (const [label, counts] of rows)
    console.log(
      `${label}: ${Object.entries(counts)
        .map(([outcome, count]) => `${count} ${outcome}`)
        .join(', ')}`,
    );
  const total = (outcome) => [...rows.values()].reduce((sum, counts) => sum + counts[outcome], 0);
  console.log(
    `${total('created')} passed, ${total('failed')} failed, ${total('beyond the adapter') + total('refused')} skipped`,
  );
  return total('failed') === 0 && total('created') > 0;
});
