// Builds a render pipeline and its bind groups from the reflection. Nothing here knows a particular shader.
/** @import { BindGroupEntry, EntryPoint, Reflection, Varying } from 'spirv2wgsl' */

/**
 * @param {Reflection} reflection
 * @param {EntryPoint['stage']} stage
 */
function findEntryPoint(reflection, stage) {
  const entryPoint = reflection.entryPoints.find((candidate) => candidate.stage === stage);
  if (!entryPoint) throw new Error(`the module has no ${stage} stage`);
  return entryPoint;
}

/**
 * A pipeline layout has no gaps, so a group that nothing uses gets no entries.
 * @param {Reflection} reflection
 */
function entriesByGroup({ bindGroups }) {
  const length = 1 + (bindGroups.at(-1)?.group ?? -1);
  return Array.from({ length }, (_, index) => bindGroups.find(({ group }) => group === index)?.entries ?? []);
}

/** @param {BindGroupEntry} entry */
export const isPushConstants = (entry) => entry.source.role === 'push-constants';

/**
 * Each draw picks its own push constants out of one buffer, by a dynamic offset.
 * @param {BindGroupEntry} entry
 */
const layoutEntry = (entry) => (isPushConstants(entry) ? { ...entry, buffer: { ...entry.buffer, hasDynamicOffset: true } } : entry);

/**
 * One interleaved buffer of floats, in the order of the locations.
 * @param {Varying[]} inputs
 * @returns {GPUVertexBufferLayout[]}
 */
function vertexBuffers(inputs) {
  /** @type {Record<string, [GPUVertexFormat, number]>} */
  const formats = { f32: ['float32', 4], vec2f: ['float32x2', 8], vec3f: ['float32x3', 12], vec4f: ['float32x4', 16] };
  const located = inputs.flatMap(({ location, type }) => (location === undefined ? [] : [{ location, type }]));
  const attributes = [];
  let arrayStride = 0;
  for (const { location, type } of located.sort((first, second) => first.location - second.location)) {
    if (!formats[type]) throw new Error(`the attribute at location ${location} is ${type}, not floats`);
    const [format, size] = formats[type];
    attributes.push({ shaderLocation: location, format, offset: arrayStride });
    arrayStride += size;
  }
  return attributes.length ? [{ arrayStride, attributes }] : [];
}

/**
 * @param {GPUDevice} device
 * @param {string} code
 * @param {Reflection} reflection
 * @param {GPUTextureFormat} format
 */
export function createPipeline(device, code, reflection, format) {
  const module = device.createShaderModule({ code });
  const vertex = findEntryPoint(reflection, 'vertex');
  const bindGroupLayouts = entriesByGroup(reflection).map((entries) =>
    device.createBindGroupLayout({ entries: entries.map(layoutEntry) }));
  return device.createRenderPipelineAsync({
    layout: device.createPipelineLayout({ bindGroupLayouts }),
    vertex: { module, entryPoint: vertex.name, buffers: vertexBuffers(vertex.inputs) },
    fragment: { module, entryPoint: findEntryPoint(reflection, 'fragment').name, targets: [{ format }] },
    primitive: { topology: 'triangle-strip' },
  });
}

/**
 * Returns a function that binds every group for one draw.
 * @param {GPUDevice} device
 * @param {GPURenderPipeline} pipeline
 * @param {Reflection} reflection
 * @param {(entry: BindGroupEntry) => GPUBindingResource} resourceFor
 * @returns {(pass: GPURenderPassEncoder, pushConstantsOffset: number) => void}
 */
export function createBinder(device, pipeline, reflection, resourceFor) {
  const groups = entriesByGroup(reflection).map((entries, index) => ({
    hasPushConstants: entries.some(isPushConstants),
    bindGroup: device.createBindGroup({
      layout: pipeline.getBindGroupLayout(index),
      entries: entries.map((entry) => ({ binding: entry.binding, resource: resourceFor(entry) })),
    }),
  }));
  return (pass, pushConstantsOffset) => groups.forEach(({ bindGroup, hasPushConstants }, index) =>
    pass.setBindGroup(index, bindGroup, hasPushConstants ? [pushConstantsOffset] : []));
}
