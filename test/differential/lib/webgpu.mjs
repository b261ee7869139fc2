// Runs a plan on WebGPU: joins the reflected bindings to the plan's resources, and hands out the job.
import { fileURLToPath } from 'node:url';
import { hostImages } from './hosted-images.mjs';
import { heapKey } from './heaps.mjs';
import { implementationsOf } from './implementations.mjs';
import { replacedImages, transcode } from './replaced-formats.mjs';
import { resourceKey } from './resources.mjs';
import { Different, excuses, LACKING, NotJudged } from './verdicts.mjs';
import { addProbe, FED_POINTS, feederStage } from './wgsl-stages.mjs';

function keyOf(plan, { name, source, sampler }) {
  if (['draw-parameters', 'viewport'].includes(source.role)) return source.role;
  if (source.role === 'address-heap') return heapKey(source.element);
  if (source.role === 'push-constants' && plan.pushLayout) return source.role;
  const resource = plan.resources.find(({ key }) => key === resourceKey(source));
  if (!resource || (sampler && !resource.sampling))
    throw new Different(`the WGSL uses ${name}, which the SPIR-V does not use`);
  return resource.key;
}

// WGSL zeroes a `var` each time its declaration is reached. Dawn does so once, which would hide a misplaced one.
const withExplicitZeros = (code) => code.replace(/(?<=[{};]\s*)var (\w+): ?([^;=]+);/g, 'var $1 = $2();');

function stagesOf(plan, { code, vertexCode = code, entryPoint, vertexEntryPoint }, entries) {
  const own = { code, entryPoint: entryPoint.name, isTranslated: true };
  if (plan.stage === 'compute') return { compute: own };
  if (plan.stage === 'linked')
    return { vertex: { ...own, code: vertexCode, entryPoint: vertexEntryPoint.name }, fragment: own };
  if (plan.stage === 'fragment')
    return { vertex: { code: feederStage(entryPoint.inputs ?? [], plan), entryPoint: 'main' }, fragment: own };
  let binding = 997;
  while (entries.some((entry) => entry.group === 0 && entry.binding === binding)) binding--;
  entries.push({ group: 0, binding, visibility: 2, buffer: { type: 'storage' }, key: 'vertex outputs' });
  const probed = addProbe(code, entryPoint.name, plan.probe, binding, plan.drawsQuads);
  return {
    vertex: { ...own, code: probed, entryPoint: 'probe_vertex' },
    fragment: { ...own, code: probed, entryPoint: 'probe_fragment' },
  };
}

// What the harness itself needs of a device: its textures and targets hold 32-bit floats, and the probe passes on more
// than the vertex stage does. test/pipelines/run checks that stage's own varyings.
function withHarnessNeeds(plan, target) {
  const limits = { maxColorAttachmentBytesPerSample: 128, ...(plan.probe && { maxInterStageShaderVariables: 32 }) };
  return { ...target, features: [...target.features, 'float32-filterable'], limits: { ...target.limits, ...limits } };
}

function withHostValues(plan, replaced, { contents: own, samplers, push, draw }) {
  const contents = new Map(own);
  for (const [key, { source, image }] of replaced) contents.set(key, transcode(own.get(key), source, image.format));
  contents.set('viewport', new Uint8Array(Float32Array.from(plan.viewport.slice(2)).buffer));
  const parameters = Uint32Array.of(draw?.firstVertex ?? 0, draw?.instance ?? 0, 0, plan.viewIndex);
  return {
    samplers,
    draw,
    contents: new Map([...contents, ['push-constants', push], ['draw-parameters', new Uint8Array(parameters.buffer)]]),
  };
}

function jobOf(plan, translated, constants) {
  const { reflection, entries: reflected, nagaDriver, target } = translated;
  const replaced = replacedImages(plan, reflected);
  const entries = reflected.map((entry) => ({ ...entry, key: keyOf(plan, entry) }));
  return {
    stages: stagesOf(plan, translated, entries),
    target: target && withHarnessNeeds(plan, target),
    topology: plan.topology,
    points: plan.drawsQuads && !plan.probe ? (plan.varyings ? FED_POINTS : reflection.points) : undefined,
    nagaDriver,
    entries,
    groups: plan.groups,
    samples: plan.samples,
    viewport: plan.probe ? undefined : plan.viewport,
    attributes: plan.attributes,
    constants: Object.fromEntries(
      constants
        .filter(({ id }) => reflection.overrides?.some((override) => override.id === id))
        .map(({ id, value }) => [id, value]),
    ),
    requiredFeatures: reflection.requiredFeatures,
    requiredLanguageFeatures: reflection.requiredLanguageFeatures,
    requiredLimits: reflection.requiredLimits,
    immediateSize: reflection.immediateSize ?? 0,
    resources: plan.resources.map(({ key, image, attachment, isOutput }) => ({
      key,
      image: replaced.get(key)?.image ?? image,
      attachment,
      isOutput,
    })),
    rounds: plan.rounds.map((round) => withHostValues(plan, replaced, round)),
  };
}

/** Dawn and naga, ready to execute. @param {string} [only] The value of `--only`. */
export const executors = (only) =>
  implementationsOf(fileURLToPath(new URL('../webgpu/process.mjs', import.meta.url)), only);

/**
 * An implementation that lacks a feature is left out, and noted in `excuses` under the translation's `subject`.
 * @param {import('./implementations.mjs').Implementation[]} implementations
 * @param {object} plan
 * @param {object} translated
 * @param {import('./constants.mjs').Constant[]} constants
 * @returns {Promise<Map<string, Map<string, Uint8Array>[]>>} By implementation and round, the bytes of each output.
 */
export async function runOnWebGpu(implementations, plan, translated, constants) {
  const jobs = implementations.map(({ name }) =>
    jobOf(plan, name === 'Dawn' ? { ...translated, code: withExplicitZeros(translated.code) } : translated, constants),
  );
  const restorers = jobs.map((job) => hostImages(job, plan));
  const answers = await Promise.all(implementations.map((implementation, index) => implementation.ask(jobs[index])));
  const runs = new Map();
  answers.forEach(({ results, lacking, rejection }, index) => {
    const { name } = implementations[index];
    if (rejection) throw new Different(`${name} rejects it: ${rejection.replace(/\s+/g, ' ').slice(0, 400)}`);
    if (lacking) excuses.add(name, lacking, translated.subject);
    else runs.set(name, results);
    results?.forEach((outputs) => restorers[index](outputs));
  });
  for (const [key, { source, image }] of replacedImages(plan, translated.entries)) {
    for (const outputs of [...runs.values()].flat()) outputs.set(key, transcode(outputs.get(key), image.format, source));
  }
  if (!runs.size) throw new NotJudged(LACKING, answers[0].lacking);
  return runs;
}
