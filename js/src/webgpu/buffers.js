// The contents of the buffer or image at a Vulkan slot.
/** @import { Reflected, VulkanSlot } from './index.js' */
/** @import { Type } from './types.js' */
import { describeSlot, describeValue } from './errors.js';
import { asBytes, BUFFER, COPYABLE, roundUp } from './resources.js';
import { allEntries, listModules } from './shaders.js';
import { blocksOf, findStruct, uniteBlocks } from './types.js';
import { readValue, sizeOf, writeValue } from './values.js';

/** @param {Reflected} shader @param {VulkanSlot} slot */
function entriesAt(shader, slot) {
  if (!Number.isInteger(slot?.set) || !Number.isInteger(slot.binding)) {
    throw new TypeError(`a slot is { set, binding }, not ${describeValue(slot)}`);
  }
  return listModules(shader).flatMap(({ reflection }) => allEntries(reflection)
    .filter(({ source }) => source.set === slot.set && source.binding === slot.binding)
    .map((entry) => ({ reflection, entry })));
}

/** @param {Reflected} shader @param {VulkanSlot | string} target */
function findTarget(shader, target) {
  if (typeof target === 'string') {
    return { type: findStruct(listModules(shader).map(({ reflection }) => reflection), target), leastSize: 0, usage: 0 };
  }
  const found = entriesAt(shader, target).filter(({ entry }) => entry.source.role === 'buffer');
  const type = uniteBlocks(found.flatMap(({ reflection, entry }) => blocksOf(reflection, entry)));
  if (!type) throw new TypeError(`the shader uses no uniform or storage buffer at ${describeSlot(target)}`);
  return {
    type,
    leastSize: Math.max(...found.map(({ entry }) => entry.buffer?.minBindingSize ?? 0)),
    usage: found.reduce((usage, { entry }) => usage | (entry.buffer?.type === 'uniform' ? BUFFER.UNIFORM : BUFFER.STORAGE), 0),
  };
}

/** @param {Type} type @returns {number | undefined} */
const runtimeStride = ({ arrayLength, arrayStride, members }) => (arrayLength === 0 ? arrayStride : members?.map(runtimeStride).find(Boolean));

/**
 * A runtime-sized array is as long as its binding, so a shader that asks would count the padding.
 * @param {Reflected} shader @param {Type} type @param {number} size @param {number} padded
 */
function checkPadding(shader, type, size, padded) {
  const added = Math.floor((padded - size) / (runtimeStride(type) ?? Infinity));
  if (added && listModules(shader).some(({ wgsl }) => wgsl?.includes('arrayLength') ?? true)) {
    throw new RangeError(`WebGPU binds ${padded} bytes of ${type.type}, not ${size}, which would change the length of its array: give it ${added} more`);
  }
}

/** @type {typeof import('./index.js').pack} */
export function pack(shader, target, value) {
  const { type, leastSize } = findTarget(shader, target), size = sizeOf(type, value, type.type);
  const bytes = new ArrayBuffer(roundUp(Math.max(size, leastSize), 4));
  checkPadding(shader, type, size, bytes.byteLength);
  writeValue(new DataView(bytes), 0, type, value, type.type);
  return bytes;
}

/** @type {typeof import('./index.js').unpack} */
export function unpack(shader, target, bytes) {
  const { type } = findTarget(shader, target);
  const { buffer, byteOffset, byteLength } = asBytes(bytes);
  if (byteLength < type.size) throw new RangeError(`${type.type} has ${type.size} bytes, but there are only ${byteLength}`);
  return /** @type {any} */ (readValue(new DataView(buffer, byteOffset, byteLength), 0, type));
}

/** @type {typeof import('./index.js').createBuffer} */
export function createBuffer(device, shader, slot, value, { usage = 0, label } = {}) {
  const target = findTarget(shader, { ...slot }), bytes = pack(shader, slot, value);
  const buffer = device.createBuffer({ size: bytes.byteLength, usage: usage | target.usage | COPYABLE, label: label ?? target.type.type });
  device.queue.writeBuffer(buffer, 0, bytes);
  return buffer;
}

/** @type {typeof import('./index.js').storageFormat} */
export function storageFormat(shader, slot) {
  const format = entriesAt(shader, slot).map(({ entry }) => entry.storageTexture?.format ?? entry.texelFormat).find(Boolean);
  if (!format) throw new TypeError(`the shader uses no storage image or texel buffer at ${describeSlot(slot)}`);
  return format;
}
