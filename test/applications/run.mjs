// Checks the projects of two real applications on Dawn and naga. See examples/applications/README.md.
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { implementationsOf } from '../differential/lib/implementations.mjs';
import { Server } from '../differential/lib/server.mjs';
import { installLavapipe26, main } from '../differential/lib/tools.mjs';
import { VulkanDriver } from '../differential/lib/vulkan.mjs';
import { ggml } from './ggml.mjs';
import { readProject, translateProject } from './project.mjs';
import { vkquake } from './vkquake.mjs';

const CHILD = fileURLToPath(new URL('process.mjs', import.meta.url));
const USAGE = 'usage: run [--only dawn|naga] [--filter REGEX] [--core] FOLDER...';
const totals = { passed: 0, failed: 0, skipped: 0 };
// The driver compiles a chain's unrolled kernels in one request.
Server.timeoutSeconds = 300;

function note(outcome, message) {
  totals[outcome]++;
  if (message) console.log(message.replace(/\s+/g, ' ').slice(0, 600));
}

function applicationIn(folder) {
  for (const application of [vkquake, ggml]) {
    const project = readProject(application.name);
    const [file] = Object.values(project.pipelines)[0].stages;
    if (fs.existsSync(path.join(folder, path.basename(file)))) return { ...application, project, folder };
  }
  throw new Error(`${folder} holds the compiled shaders of neither vkQuake nor ggml`);
}

// Under a target, the device gets nothing, whatever the reflections ask for.
function needsOf({ project }, pipelines) {
  const reflections = pipelines.map(({ reflection }) => reflection);
  const union = (key) => [...new Set(reflections.flatMap((reflection) => reflection[key] ?? []))];
  const requiredLimits = {};
  for (const [name, value] of reflections.flatMap((reflection) => Object.entries(reflection.requiredLimits ?? {})))
    requiredLimits[name] = Math.max(value, requiredLimits[name] ?? 0);
  const requiredLanguageFeatures = union('requiredLanguageFeatures');
  if (project.options.target) return { requiredLanguageFeatures };
  return { requiredLanguageFeatures, requiredFeatures: union('requiredFeatures'), requiredLimits };
}

// Resolves to the answer if the job ran. Only naga is excused, and only from what a target would not have promised.
async function ask(application, implementation, subject, pipelines, job) {
  const needs = needsOf(application, pipelines);
  const answer = await implementation.ask({ ...job, application: application.name, needs });
  const { lacking, rejection } = answer;
  if (!lacking && !rejection) return answer;
  const isExcused = lacking && implementation.name === 'naga' && needs.requiredFeatures?.includes(lacking);
  const cause = rejection ?? `the adapter lacks ${lacking}`;
  const outcome = isExcused ? 'skipped' : 'failed';
  note(outcome, `${application.name}, ${implementation.name}: ${subject}: ${outcome}: ${cause}`);
}

async function createAll(application, implementation, pipelines) {
  const { name, submits } = application;
  let created = 0,
    groups = 0;
  for (const [key, pipeline] of pipelines) {
    const { code, reflection } = pipeline;
    const job = { kind: 'create', code, reflection, submits };
    const answer = await ask(application, implementation, key, [pipeline], job);
    if (!answer) continue;
    note('passed');
    created++;
    groups += answer.made;
  }
  console.log(`${name}, ${implementation.name}: ${created} of ${pipelines.size} created, with ${groups} bind groups`);
}

async function compareAll(application, implementation, translated) {
  // The same driver on both sides, so that rasterization and filtering cannot differ.
  const vulkan = new VulkanDriver(implementation.driverFor({}));
  for (const { title, pipelines: names, job, judge } of application.comparisons) {
    const label = `${application.name}, ${implementation.name}: ${title}`;
    const missing = names.find((name) => !translated.has(name));
    if (missing) {
      note('skipped', `${label}: skipped: it needs ${missing}`);
      continue;
    }
    const pipelines = names.map((name) => translated.get(name));
    const answer = await ask(application, implementation, title, pipelines, job(pipelines));
    if (!answer) continue;
    const difference = await judge(vulkan, pipelines, answer.bytes);
    note(difference ? 'failed' : 'passed', `${label}: ${difference ? `failed: ${difference}` : 'same as Vulkan'}`);
  }
  vulkan.server.stop();
}

async function check(application, implementations, { filter = '', core }) {
  const { name, project, folder } = application;
  const mayBeOver = core && !project.options.target;
  if (core) project.options.target = 'core';
  const chosen = Object.entries(project.pipelines).filter(([key]) => key.match(filter));
  if (!chosen.length) throw new Error(`no pipeline of ${name} matches ${filter}`);
  project.pipelines = Object.fromEntries(chosen);
  const used = chosen.flatMap(([, { sets }]) => sets);
  project.sets = Object.fromEntries(Object.entries(project.sets ?? {}).filter(([set]) => used.includes(set)));
  const { pipelines, status, errors } = translateProject(name, project, folder);
  const faults = errors.split('\n').filter((line) => /\b(error|warning): /.test(line));
  const excesses = new Map();
  let hasOtherErrors = false;
  for (const line of faults) {
    const excess = mayBeOver && /needs (\w+ to be \d+), which is \d+ over the target/.exec(line)?.[1];
    if (excess) excesses.set(excess, (excesses.get(excess) ?? 0) + 1);
    else if (!line.includes('[beyond-defaults]')) console.log(line);
    hasOtherErrors ||= !excess && line.includes('error: ');
  }
  for (const [excess, count] of excesses) console.log(`${name}: ${count} need ${excess}`);
  const groups = [...pipelines.values()].flatMap(({ reflection }) => reflection.bindGroups);
  const layouts = new Set(groups.map(({ layout }) => layout));
  console.log(`${name}: ${pipelines.size} of ${chosen.length} translated, with ${layouts.size} layouts`);
  if (status === 1 && excesses.size && !hasOtherErrors) totals.skipped += chosen.length - pipelines.size;
  else if (status !== 0 || pipelines.size < chosen.length)
    note('failed', `${name}: the translator ended with ${status}: ${faults.length ? 'see above' : errors}`);
  await Promise.all(
    implementations.map(async (implementation) => {
      await createAll(application, implementation, pipelines);
      await compareAll(application, implementation, pipelines);
    }),
  );
}

await main(async () => {
  const options = { only: { type: 'string' }, filter: { type: 'string' }, core: { type: 'boolean' } };
  const { values, positionals } = parseArgs({ allowPositionals: true, options });
  if (!positionals.length) throw new Error(USAGE);
  const applications = positionals.map(applicationIn);
  const implementations = implementationsOf(CHILD, values.only);
  const dawn = implementations.find(({ name }) => name === 'Dawn');
  if (dawn) {
    // SwiftShader has four descriptor sets and no halves.
    if (!installLavapipe26()) throw new Error('Dawn needs lavapipe 26 for this test');
    dawn.driverFor = () => 'lavapipe26';
  }
  for (const application of applications) await check(application, implementations, values);
  console.log(`${totals.passed} passed, ${totals.failed} failed, ${totals.skipped} skipped`);
  return totals.failed === 0 && totals.passed > 0;
});
