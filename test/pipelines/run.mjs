// Creates a pipeline from each module's WGSL and reflection, on Dawn and on naga. See docs/differential.md.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Server, ServerDied } from '../differential/lib/server.mjs';
import {
  cache,
  driverEnvironment,
  findModules,
  inParallel,
  installDawn,
  main,
  runOrThrow,
  WORKERS,
} from '../differential/lib/tools.mjs';
import { defaultTranslator, translate } from '../differential/lib/translator.mjs';
import { verdictOf } from '../differential/lib/verdicts.mjs';

const DENO_VERSION = '2.8.0';
const CHILD = fileURLToPath(new URL('process.mjs', import.meta.url));

function installDeno() {
  const prefix = path.join(cache, `deno-${DENO_VERSION}`),
    deno = path.join(prefix, 'bin/deno');
  if (!fs.existsSync(deno))
    runOrThrow('micromamba', [
      'create',
      '--yes',
      '--quiet',
      '--prefix',
      prefix,
      '--channel',
      'conda-forge',
      `deno=${DENO_VERSION}`,
    ]);
  return deno;
}

const IMPLEMENTATIONS = {
  dawn() {
    installDawn();
    return new Server(process.execPath, [CHILD, 'webgpu'], driverEnvironment('swiftShader'));
  },
  // Deno cannot write to an inherited descriptor, so the reply channel becomes its standard output.
  naga: () =>
    new Server(
      'sh',
      [
        '-c',
        'exec "$@" >&3',
        'sh',
        process.env.DENO || installDeno(),
        'run',
        '--allow-all',
        '--no-config',
        '--no-lock',
        '--unstable-webgpu',
        CHILD,
      ],
      { ...driverEnvironment('lavapipe'), DENO_NO_UPDATE_CHECK: '1', NO_COLOR: '1' },
    ),
};

// NAME.vert.spv pairs with NAME.frag.spv in the same folder.
function pairsAmong(modules) {
  return modules
    .filter((file) => file.endsWith('.vert.spv'))
    .map((file) => [file, file.replace(/vert\.spv$/, 'frag.spv')])
    .filter(([, fragment]) => modules.includes(fragment));
}

async function attempt(server, job) {
  try {
    const { error, lacking } = JSON.parse(await server.ask(Buffer.from(JSON.stringify(job))));
    return { outcome: error ? 'failed' : lacking ? 'beyond the adapter' : 'created', message: error ?? lacking };
  } catch (error) {
    if (!(error instanceof ServerDied)) throw error;
    return { outcome: 'failed', message: error.message };
  }
}

// Resolves to one { outcome, message } for each server.
async function check(files, servers) {
  const isLinked = files.length > 1;
  let translation;
  const { verdict, message } = await verdictOf(async () => {
    translation = await translate(defaultTranslator(), isLinked ? ['--link', ...files] : files);
  });
  const results = [];
  for (const server of servers) {
    results.push(
      translation
        ? await attempt(server, { ...translation, isLinked })
        : { outcome: verdict === 'different' ? 'failed' : 'refused', message },
    );
  }
  return results;
}

await main(async () => {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: { only: { type: 'string' } } });
  const names = Object.keys(IMPLEMENTATIONS).filter((name) => name === (values.only ?? name));
  if (!positionals.length || !names.length) throw new Error('usage: run [--only dawn|naga] MODULE_OR_FOLDER...');
  const modules = findModules(positionals);
  const workers = Array.from({ length: WORKERS }, () => names.map((name) => IMPLEMENTATIONS[name]()));
  const rows = new Map(
    names.flatMap((name) =>
      ['modules', 'linked pairs'].map((kind) => [
        `${name}, ${kind}`,
        { created: 0, failed: 0, 'beyond the adapter': 0, refused: 0 },
      ]),
    ),
  );
  await inParallel([...modules.map((file) => [file]), ...pairsAmong(modules)], workers, check, (files, results) => {
    results.forEach(({ outcome, message }, index) => {
      rows.get(`${names[index]}, ${files.length > 1 ? 'linked pairs' : 'modules'}`)[outcome]++;
      const isRepeat = outcome === 'refused' && index > 0;
      if (message && !isRepeat)
        console.log(`${files.join(' + ')}: ${names[index]}: ${outcome}: ${message.replace(/\s+/g, ' ').slice(0, 500)}`);
    });
  });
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
