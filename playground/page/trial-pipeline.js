// Creates a pipeline for each entry point of a translation, with the least that a host would add.
/** @import { EntryPoint, Reflection, Varying } from 'spirv2wgsl' */

/** @typedef {{ module: GPUShaderModule, reflection: Reflection, entryPoint: EntryPoint }} Stage */

/** @param {Varying[]} varyings */
const located = (varyings) => varyings.flatMap((varying) => (varying.location === undefined ? [] : [{ ...varying, location: varying.location }]));

/** @param {Varying} varying */
function kindOf({ type }) {
  if (/^(i32|vec.i)/.test(type)) return 'sint';
  return /^(u32|vec.u)/.test(type) ? 'uint' : 'float';
}

/** @param {Stage} stage @returns {GPUProgrammableStage} */
function programmable({ module, reflection, entryPoint }) {
  const unset = reflection.overrides.filter((override) => override.default === null && entryPoint.overrides.includes(override.id));
  return { module, entryPoint: entryPoint.name, constants: Object.fromEntries(unset.map(({ id }) => [id, 1])) };
}

/** From the reflection, so that it is put to the test too. @param {GPUDevice} device @param {Stage[]} stages */
function layoutOf(device, stages) {
  /** @type {Map<number, GPUBindGroupLayoutEntry>[]} */
  const groups = [];
  for (const { group, entries } of stages.flatMap(({ entryPoint, reflection }) => entryPoint.bindGroups ?? reflection.bindGroups)) {
    const known = (groups[group] ??= new Map());
    for (const entry of entries) known.set(entry.binding, { ...entry, visibility: entry.visibility | (known.get(entry.binding)?.visibility ?? 0) });
  }
  const bindGroupLayouts = Array.from(groups, (entries) => device.createBindGroupLayout({ entries: [...entries?.values() ?? []] }));
  return device.createPipelineLayout({ bindGroupLayouts, immediateSize: Math.max(...stages.map(({ reflection }) => reflection.immediateSize)) });
}

/** @param {Stage} stage @returns {GPUVertexState} */
function vertexState(stage) {
  const attributes = located(stage.entryPoint.inputs).map((input) =>
    ({ shaderLocation: input.location, offset: 0, format: /** @type {const} */ (`${kindOf(input)}32`) }));
  return { ...programmable(stage), buffers: attributes.length ? [{ arrayStride: 4, attributes }] : [] };
}

/** Stands in for the vertex stage of a lone fragment shader. @param {GPUDevice} device @param {Stage} fragment */
function feederOf(device, { entryPoint }) {
  const inputs = located(entryPoint.inputs);
  const members = inputs.map(({ location, type, interpolation = 'perspective', sampling }) =>
    `@location(${location}) @interpolate(${[interpolation, sampling].filter(Boolean)}) v${location}: ${type},`);
  const code = `${inputs.some(({ type }) => /^(f16|vec.h)/.test(type)) ? 'enable f16;' : ''}
    struct Out { @builtin(position) position: vec4f, ${members.join(' ')} }
    @vertex fn main() -> Out { return Out(); }`;
  return { module: device.createShaderModule({ code }) };
}

/** Targets of one byte, which any output can fill and any device can hold. @param {Stage} stage @returns {GPUFragmentState} */
function fragmentState(stage) {
  /** @type {GPUColorTargetState[]} */
  const targets = [];
  for (const output of located(stage.entryPoint.outputs)) {
    targets[output.location] = { format: /** @type {const} */ ({ float: 'r8unorm', sint: 'r8sint', uint: 'r8uint' })[kindOf(output)] };
  }
  return { ...programmable(stage), targets: Array.from(targets, (target) => target ?? null) };
}

/** @param {GPUDevice} device @param {Stage[]} stages A compute stage; or a vertex stage, a fragment stage or both. */
function createPipeline(device, stages) {
  const [compute, vertex, fragment] = ['compute', 'vertex', 'fragment'].map((name) => stages.find(({ entryPoint }) => entryPoint.stage === name));
  const layout = layoutOf(device, stages);
  if (compute) return device.createComputePipelineAsync({ layout, compute: programmable(compute) });
  return device.createRenderPipelineAsync({
    layout,
    vertex: vertex ? vertexState(vertex) : feederOf(device, stages[0]),
    fragment: fragment && fragmentState(fragment),
    depthStencil: { format: 'depth24plus', depthWriteEnabled: true, depthCompare: 'less' },
  });
}

/** @param {GPUDevice} device @param {Stage[]} stages @param {boolean} areLinked */
export async function tryPipelines(device, stages, areLinked) {
  for (const pipeline of areLinked ? [stages] : stages.map((stage) => [stage])) await createPipeline(device, pipeline);
}
