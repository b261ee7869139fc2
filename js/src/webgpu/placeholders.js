// Vulkan lets a descriptor that no shader reaches stay unwritten. WebGPU wants something in every entry.
/** @import { BindGroupEntry } from '../reflection.js' */
import { shareSampler } from './descriptors.js';
import { BUFFER, roundUp, TEXTURE } from './resources.js';

/** @type {Record<string, GPUTextureFormat>} */
const FORMATS = { float: 'rgba8unorm', 'unfilterable-float': 'rgba8unorm', depth: 'depth16unorm', sint: 'rgba8sint', uint: 'rgba8uint' };

/**
 * The least that the entry accepts. Each is new, since WebGPU rejects two writable bindings of the same memory.
 * @param {GPUDevice} device
 * @param {BindGroupEntry} entry
 * @returns {GPUBindingResource}
 */
export function createPlaceholder(device, { buffer, sampler, texture, storageTexture }) {
  const label = 'placeholder';
  if (sampler) return shareSampler(device, sampler.type === 'comparison' ? { compare: 'always' } : {});
  if (buffer) {
    return { buffer: device.createBuffer({ label, size: roundUp(buffer.minBindingSize, 4) || 4, usage: BUFFER.UNIFORM | BUFFER.STORAGE }) };
  }
  const dimension = (texture ?? storageTexture)?.viewDimension ?? '2d';
  return device.createTexture({
    label,
    size: [1, 1, dimension.startsWith('cube') ? 6 : 1],
    dimension: dimension === '1d' || dimension === '3d' ? dimension : '2d',
    textureBindingViewDimension: dimension,
    format: storageTexture?.format ?? FORMATS[texture?.sampleType ?? 'float'],
    sampleCount: texture?.multisampled ? 4 : 1,
    usage: (texture ? TEXTURE.TEXTURE_BINDING : TEXTURE.STORAGE_BINDING) | (texture?.multisampled ? TEXTURE.RENDER_ATTACHMENT : 0),
  }).createView({ dimension });
}
