// Descriptor sets, and the WebGPU resource that each entry of a layout takes from one.
/** @import { BindGroupEntry } from '../reflection.js' */
/** @import { Descriptors } from './index.js' */
import { classOf, describeSlot, describeValue } from './errors.js';
import { ImageBuffer } from './image-buffer.js';
import { BUFFER, interned, TEXTURE } from './resources.js';

/** A copy that cannot change under the bind groups made from it. @param {any} value @returns {any} */
function snapshot(value) {
  if (Array.isArray(value)) return Object.freeze(value.map(snapshot));
  if (classOf(value) !== 'Object') return value;
  return Object.freeze(Object.fromEntries(Object.entries(value).map(([key, part]) => [key, snapshot(part)])));
}

export class DescriptorSet {
  /** @param {Descriptors} descriptors */
  constructor(descriptors) {
    const isTable = classOf(descriptors) === 'Object' || Array.isArray(descriptors);
    const stray = isTable ? Object.keys(descriptors).find((key) => !/^\d+$/.test(key)) : describeValue(descriptors);
    if (stray !== undefined) throw new TypeError(`a descriptor set is an object whose keys are binding numbers, not ${stray}`);
    /** @type {Descriptors} */
    this.descriptors = snapshot(descriptors);
  }
}

/** @type {typeof import('./index.js').createDescriptorSet} */
export const createDescriptorSet = (descriptors) => new DescriptorSet(descriptors);

/** @param {BindGroupEntry} entry @param {string} problem */
const misfit = ({ source }, problem) => new TypeError(`${describeSlot(source)} ${problem}`);

/**
 * @param {DescriptorSet} set
 * @param {BindGroupEntry} entry
 * @returns {any} Undefined if the set has none.
 */
export function findDescriptor({ descriptors }, entry) {
  const { binding = -1, element } = entry.source, given = descriptors[binding];
  if (given === undefined || given === null) return given;
  if (element === undefined && Array.isArray(given)) {
    throw misfit(entry, `takes one descriptor, not an array${entry.texture?.viewDimension === '2d-array' ? ': one texture with a layer for each' : ''}`);
  }
  if (element !== undefined && !Array.isArray(given)) throw misfit(entry, `is in an array, but the binding has ${describeValue(given)}`);
  return Array.isArray(given) ? given[element ?? 0] : given;
}

/** @param {BindGroupEntry} entry @param {any} given */
function checkImageBuffer(entry, given) {
  const expected = `takes the result of createImageBuffer, with the format ${entry.texelFormat}`;
  if (!(given instanceof ImageBuffer)) throw misfit(entry, `${expected}, not ${describeValue(given)}`);
  if (given.format !== entry.texelFormat) throw misfit(entry, `${expected}, not ${given.format}`);
}

/** @param {BindGroupEntry} entry @param {NonNullable<BindGroupEntry['buffer']>} layout @param {any} given @returns {GPUBufferBinding} */
function bufferFor(entry, { type, minBindingSize, hasDynamicOffset }, given) {
  if (entry.source.role === 'image-buffer') checkImageBuffer(entry, given);
  const range = classOf(given) === 'GPUBuffer' ? { buffer: given } : given instanceof ImageBuffer ? { buffer: given.buffer } : given;
  const { buffer, offset = 0, size: ownSize } = range, usage = type === 'uniform' ? 'UNIFORM' : 'STORAGE';
  if (classOf(buffer) !== 'GPUBuffer') throw misfit(entry, `takes a GPUBuffer or { buffer, offset, size }, not ${describeValue(given)}`);
  if (!(buffer.usage & BUFFER[usage])) throw misfit(entry, `takes a buffer with the usage ${usage}`);
  if (hasDynamicOffset && type !== 'uniform' && ownSize === undefined) throw misfit(entry, 'is dynamic, so it takes { buffer, size }');
  // The rest of the buffer could be too long for a uniform binding, and would leave no room for a dynamic offset.
  const size = ownSize ?? Math.min(buffer.size - offset, type === 'uniform' ? minBindingSize : Infinity);
  if (size < minBindingSize) throw misfit(entry, `takes at least ${minBindingSize} bytes, not ${size}`);
  return { buffer, offset, size };
}

/** @param {GPUDevice} device @param {BindGroupEntry} entry @param {GPUTexture} texture */
function checkTexture(device, entry, { format, usage, dimension }) {
  const { storageTexture, source } = entry, needed = storageTexture ? 'STORAGE_BINDING' : 'TEXTURE_BINDING';
  if (!(usage & TEXTURE[needed])) throw misfit(entry, `takes a texture with the usage ${needed}`);
  // The translation declares some 1D textures as 2D.
  const shape = (storageTexture ?? entry.texture)?.viewDimension.replace(/^(cube|2d).*/, '2d');
  if (dimension !== shape) throw misfit(entry, `takes a texture with the dimension ${shape}, not ${dimension}`);
  if (storageTexture && format !== storageTexture.format) {
    throw misfit(entry, `takes the format ${storageTexture.format}${source.format ? `, which stands in for ${source.format}` : ''}, not ${format}`);
  }
  const isDepth = format.startsWith('depth');
  if (entry.texture?.sampleType === 'float' && (isDepth || (format.endsWith('32float') && !device.features.has('float32-filterable')))) {
    const option = `--texture ${source.set}:${source.binding}=${isDepth ? 'depth' : 'unfilterable'}`;
    throw misfit(entry, `is filtered, which this device cannot do with ${format}; translate the shader with ${option}`);
  }
}

/** @param {GPUDevice} device @param {BindGroupEntry} entry @param {any} given @returns {GPUTextureView} */
function viewFor(device, entry, given) {
  const texture = given.texture ?? given;
  if (classOf(texture) === 'GPUTextureView') return texture;
  if (classOf(texture) !== 'GPUTexture') throw misfit(entry, `takes a GPUTexture or a GPUTextureView, not ${describeValue(texture)}`);
  checkTexture(device, entry, texture);
  const plane = entry.texture?.sampleType === 'uint' ? 'stencil-only' : 'depth-only';
  return texture.createView({
    dimension: (entry.texture ?? entry.storageTexture)?.viewDimension,
    aspect: texture.format.endsWith('-stencil8') ? plane : 'all',
    ...(entry.storageTexture && { mipLevelCount: 1 }),
  });
}

export const shareSampler = interned((device, /** @type {GPUSamplerDescriptor} */ descriptor) => device.createSampler(descriptor));

/**
 * One Vulkan sampler may be several of WebGPU's: it has its own kinds for comparing and for not filtering.
 * @param {GPUDevice} device
 * @param {BindGroupEntry} entry
 * @param {any} given
 * @param {boolean} hasVariants
 * @returns {GPUSampler}
 */
function samplerFor(device, entry, given, hasVariants) {
  const isCombined = given.texture !== undefined || classOf(given).startsWith('GPUTexture');
  const sampler = isCombined ? given.sampler : given.sampler ?? given;
  if (classOf(sampler) === 'GPUSampler') {
    if (hasVariants) throw misfit(entry, 'is sampled in several ways, so it takes the descriptor of a sampler, not a GPUSampler');
    return sampler;
  }
  if (classOf(sampler) !== 'Object' || sampler.buffer) {
    throw misfit(entry, isCombined ? 'needs a sampler too: { texture, sampler }' : `takes a sampler, not ${describeValue(sampler)}`);
  }
  const { compare, ...plain } = sampler;
  if (entry.sampler?.type === 'comparison') {
    if (!compare) throw misfit(entry, 'compares, so its sampler needs a compare function');
    return shareSampler(device, sampler);
  }
  if (entry.sampler?.type === 'filtering') return shareSampler(device, plain);
  // A filter that another variant accounts for is dropped. Any other would be lost in silence.
  if (!hasVariants && !compare && [plain.magFilter, plain.minFilter, plain.mipmapFilter].includes('linear')) {
    throw misfit(entry, 'reads a texture that WebGPU cannot filter, so its filters must be nearest; '
      + 'with --texture SET:BINDING=linear, the shader does the filtering');
  }
  return shareSampler(device, { ...plain, magFilter: 'nearest', minFilter: 'nearest', mipmapFilter: 'nearest', maxAnisotropy: 1 });
}

/**
 * @param {GPUDevice} device
 * @param {BindGroupEntry} entry
 * @param {unknown} descriptor
 * @param {BindGroupEntry[]} entries The whole group.
 * @returns {GPUBindingResource}
 */
export function resourceFor(device, entry, descriptor, entries) {
  if (entry.buffer) return bufferFor(entry, entry.buffer, descriptor);
  if (!entry.sampler) return viewFor(device, entry, descriptor);
  const slot = describeSlot(entry.source);
  const hasVariants = entries.some(({ sampler, source }) => sampler && sampler.type !== entry.sampler?.type && describeSlot(source) === slot);
  return samplerFor(device, entry, descriptor, hasVariants);
}
