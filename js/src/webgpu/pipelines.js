// Creates compute and render pipelines.
/** @import { EntryPoint, Varying } from '../reflection.js' */
/** @import { PipelineOptions, RenderPipelineOptions, Shader, StageOptions, Stages } from './index.js' */
/** @import { PipelineLayout } from './layouts.js' */
import { checkNames, resolveConstants } from './constants.js';
import { listLacks } from './device.js';
import { listNames } from './errors.js';
import { evaluateLimits } from './formulas.js';
import { createLayout } from './layouts.js';
import { compileOnce, explainFailure } from './modules.js';
import { drawAsQuads } from './points.js';
import { listModules } from './shaders.js';

/**
 * What a pass needs of a pipeline, and its user does not.
 * @type {WeakMap<object, { layout: PipelineLayout, quads?: import('./points.js').Quads }>}
 */
export const internals = new WeakMap();

/** @param {Shader[]} shaders @param {EntryPoint['stage']} stage @param {string | undefined} name */
function findEntryPoint(shaders, stage, name) {
  const all = shaders.flatMap((shader) => shader.reflection.entryPoints.map((entryPoint) => ({ shader, entryPoint })));
  const found = all.filter(({ entryPoint }) => entryPoint.stage === stage && (name ?? entryPoint.sourceName) === entryPoint.sourceName);
  if (found.length === 1) return found[0];
  const problem = found.length ? `there are several ${stage} stages, so pass one shader or its entryPoint`
    : `there is no ${stage} stage${name === undefined ? '' : ` named ${name}`}`;
  throw new TypeError(`${problem}; the shader has: ${all.map(({ entryPoint }) => `${entryPoint.sourceName} (${entryPoint.stage})`).join(', ')}`);
}

/**
 * @param {GPUDevice} device
 * @param {Shader[]} shaders
 * @param {EntryPoint['stage']} kind
 * @param {StageOptions} own
 * @param {PipelineOptions} shared
 */
function prepareStage(device, shaders, kind, own, shared) {
  const { shader, entryPoint } = findEntryPoint(shaders, kind, own.entryPoint), { reflection } = shader;
  checkNames([reflection], own.constants ?? {});
  const { constants, unset } = resolveConstants(reflection, entryPoint, [own.constants ?? {}, shared.constants ?? {}]);
  if (unset.length) throw new TypeError(`these constants have no one default, so the pipeline must set them: ${listNames(unset)}`);
  const evaluated = evaluateLimits(reflection, entryPoint, constants);
  // In a module of several pipelines, the limits may be another's.
  const kinds = reflection.entryPoints.map(({ stage }) => stage).sort().join();
  const limits = { ...([kind, 'fragment,vertex'].includes(kinds) && reflection.requiredLimits), ...evaluated };
  const lacks = listLacks(device, { who: `the ${kind} stage`, features: reflection.requiredFeatures, limits });
  if (lacks.length) throw new Error(`the device lacks what is needed:${lacks.join('')}\nPass the shader, with its constants, to requestDevice.`);
  return { shader, reflection, entryPoint, constants, evaluated };
}

/** @typedef {ReturnType<typeof prepareStage>} Stage */

/** @param {Stages} stages @param {PipelineOptions} options */
function listShaders(stages, { constants = {} }) {
  const shaders = /** @type {Shader[]} */ (listModules(stages));
  checkNames(shaders.map(({ reflection }) => reflection), constants);
  return shaders;
}

/**
 * @template Native
 * @param {GPUDevice} device
 * @param {Stage[]} stages
 * @param {PipelineOptions} options
 * @param {(base: GPUPipelineDescriptorBase, states: GPUProgrammableStage[]) => Promise<Native>} create
 */
async function build(device, stages, options, create) {
  const states = await Promise.all(stages.map(async ({ shader, entryPoint, constants }) =>
    ({ module: await compileOnce(device, shader), entryPoint: entryPoint.name, constants })));
  const layout = createLayout(device, stages, options);
  const native = await create({ label: options.label ?? states[0].module.label, layout: layout.native }, states).catch((error) => {
    throw error instanceof TypeError ? error : explainFailure([...new Set(stages.map(({ shader }) => shader))], error);
  });
  return { native, layout };
}

/** @type {typeof import('./index.js').createComputePipeline} */
export async function createComputePipeline(device, shader, options = {}) {
  const stage = prepareStage(device, listShaders(shader, options), 'compute', options, {});
  const { native, layout } = await build(device, [stage], options, (base, [compute]) => device.createComputePipelineAsync({ ...base, compute }));
  const { workgroupSize = [], workgroupSizeOverrides = [] } = stage.entryPoint;
  const [x, y, z] = ['X', 'Y', 'Z'].map((axis, index) => {
    // Version 0.1.0 wrote no formulas.
    const id = stage.reflection.overrides.find(({ name }) => name === workgroupSizeOverrides[index])?.id ?? -1;
    return stage.evaluated[`maxComputeWorkgroupSize${axis}`] ?? stage.constants[id] ?? workgroupSize[index];
  });
  const pipeline = { native, workgroupSize: /** @type {const} */ ([x, y, z]) };
  internals.set(pipeline, { layout });
  return pipeline;
}

/**
 * One buffer of 32-bit numbers.
 * @param {Varying[]} inputs
 * @returns {GPUVertexBufferLayout[]}
 */
function interleave(inputs) {
  const located = inputs.flatMap(({ location, type }) => (location === undefined ? [] : [{ location, type }]));
  let arrayStride = 0;
  const attributes = located.sort((a, b) => a.location - b.location).map(({ location, type }) => {
    const [, count = '1', letter] = /^(?:vec(\d))?(.)/.exec(type) ?? [];
    const format = `${{ i: 'sint', u: 'uint' }[letter] ?? 'float'}32${count === '1' ? '' : `x${count}`}`;
    const offset = arrayStride;
    arrayStride += 4 * Number(count);
    return { shaderLocation: location, format: /** @type {GPUVertexFormat} */ (format), offset };
  });
  return attributes.length ? [{ arrayStride, attributes }] : [];
}

/**
 * Vulkan lets a shader leave a target unwritten. WebGPU wants that said.
 * @param {Stage} stage
 * @param {RenderPipelineOptions['fragment']} options
 */
const maskUnwritten = ({ entryPoint }, options) => Array.from(options?.targets ?? [], (target, index) =>
  (target && !entryPoint.outputs.some(({ location }) => location === index) ? { ...target, writeMask: 0 } : target ?? null));

/** @type {typeof import('./index.js').createRenderPipeline} */
export async function createRenderPipeline(device, given, options = {}) {
  const shaders = listShaders(given, options);
  const { vertex = {}, fragment, primitive, depthStencil, multisample } = options;
  const stages = [prepareStage(device, shaders, 'vertex', vertex, options)];
  const hasFragment = shaders.some(({ reflection }) => reflection.entryPoints.some(({ stage }) => stage === 'fragment'));
  if (fragment || (hasFragment && fragment !== null)) stages.push(prepareStage(device, shaders, 'fragment', fragment ?? {}, options));

  const asked = { buffers: [...(vertex.buffers ?? interleave(stages[0].entryPoint.inputs))], primitive, depthStencil };
  const quads = stages[0].reflection.points && drawAsQuads(stages[0].reflection.points, asked);
  const { buffers, ...state } = quads?.state ?? asked;
  const { native, layout } = await build(device, stages, options, (base, states) => device.createRenderPipelineAsync({
    ...base, ...state, multisample,
    vertex: { ...states[0], buffers },
    fragment: states[1] && { ...states[1], targets: maskUnwritten(stages[1], fragment) },
  }));
  const pipeline = { native };
  internals.set(pipeline, { layout, quads });
  return pipeline;
}
