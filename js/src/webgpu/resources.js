// What the other files need of WebGPU itself.
/** @import { Bytes } from './index.js' */

// The specification fixes these values, and Node has no GPUBufferUsage or GPUTextureUsage unless the host installs them.
export const BUFFER = { COPY_SRC: 0x4, COPY_DST: 0x8, UNIFORM: 0x40, STORAGE: 0x80 };
export const TEXTURE = { TEXTURE_BINDING: 0x4, STORAGE_BINDING: 0x8, RENDER_ATTACHMENT: 0x10 };
export const COPYABLE = BUFFER.COPY_SRC | BUFFER.COPY_DST;

/** @param {number} size @param {number} alignment */
export const roundUp = (size, alignment) => Math.ceil(size / alignment) * alignment;

/** @param {unknown} value @returns {value is Bytes} */
export const isBytes = (value) => value instanceof ArrayBuffer || ArrayBuffer.isView(value);

/** @param {Bytes} bytes */
export function asBytes(bytes) {
  if (!isBytes(bytes)) throw new TypeError('expected an ArrayBuffer or a view of one');
  return ArrayBuffer.isView(bytes) ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength) : new Uint8Array(bytes);
}

/**
 * Gives each object one value, made on first use, that lives as long as the object.
 * @template {object} Key
 * @template Value
 * @param {(key: Key) => Value} create
 * @returns {(key: Key) => Value}
 */
export function oncePer(create) {
  const values = new WeakMap();
  return (key) => {
    if (!values.has(key)) values.set(key, create(key));
    return values.get(key);
  };
}

/**
 * Gives each device one object for each descriptor, so that equal descriptors share it.
 * @template Description, Value
 * @param {(device: GPUDevice, description: Description) => Value} create
 * @returns {(device: GPUDevice, description: Description) => Value}
 */
export function interned(create) {
  const tableOf = oncePer(() => new Map());
  return (device, description) => {
    const table = tableOf(device), key = JSON.stringify(description);
    if (!table.has(key)) table.set(key, create(device, description));
    return table.get(key);
  };
}
