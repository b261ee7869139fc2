// Moves data in and out of the library's memory. Its views are replaced when it grows, so none is kept.
/** @import { Spirv } from './index.js' */
/** @import { Library, Runtime } from './spirv2wgsl.js' */

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

/** @param {Spirv} spirv */
export function bytesOf(spirv) {
  if (ArrayBuffer.isView(spirv)) return new Uint8Array(spirv.buffer, spirv.byteOffset, spirv.byteLength);
  // Unlike instanceof, this knows the buffers of other frames and of test sandboxes.
  if (Object.prototype.toString.call(spirv) === '[object ArrayBuffer]') return new Uint8Array(spirv);
  throw new TypeError('expected a SPIR-V binary in an ArrayBuffer or a typed array');
}

/** @param {Runtime} library @param {number} pointer */
export function readString({ HEAPU8: bytes }, pointer) {
  return decoder.decode(bytes.subarray(pointer, bytes.indexOf(0, pointer)));
}

/**
 * Reads a struct of 32-bit fields. NULL and 0 mean that a field does not apply, so those are left out.
 * @param {Runtime} library
 * @param {number} pointer
 * @param {Record<string, 'string' | 'number'>} fields In the order of the C declaration.
 * @returns {Record<string, any>}
 */
export function readStruct(library, pointer, fields) {
  return Object.fromEntries(Object.entries(fields).flatMap(([name, type], index) => {
    const word = library.HEAPU32[pointer / 4 + index];
    return word ? [[name, type === 'string' ? readString(library, word) : word]] : [];
  }));
}

/**
 * Collects the pointers of a C enumerator, which ends with NULL.
 * @param {(index: number) => number} pointerAt
 */
export function enumerate(pointerAt) {
  const pointers = [];
  for (let pointer; (pointer = pointerAt(pointers.length));) pointers.push(pointer);
  return pointers;
}

/**
 * Owns what one call allocates.
 * @template {Runtime} [Module=Library]
 */
export class Scope {
  /** @type {(() => void)[]} */
  #releases = [];

  /** @param {Module} library */
  constructor(library) {
    this.library = library;
  }

  /** @param {number} pointer @param {(pointer: number) => void} free */
  own(pointer, free) {
    if (!pointer) throw new RangeError('spirv2wgsl is out of memory');
    this.#releases.push(() => free(pointer));
    return pointer;
  }

  /** @param {Uint8Array} bytes */
  copy(bytes) {
    const pointer = this.own(this.library._malloc(bytes.length), this.library._free);
    this.library.HEAPU8.set(bytes, pointer);
    return pointer;
  }

  /** @param {number[]} words */
  copyWords(words) {
    return this.copy(bytesOf(Uint32Array.from(words)));
  }

  /** @param {string} text */
  copyString(text) {
    return this.copy(encoder.encode(`${text}\0`));
  }

  release() {
    // The latest first, since it may refer to earlier ones.
    for (const release of this.#releases.reverse()) release();
  }
}

/**
 * Returns a function that runs a call with a Scope of its own. A stack overflow can end a call anywhere, even inside
 * malloc, and may leave no room to clean up. So after any exception, the next call finds the library as it is now.
 * @template {Runtime} Module
 * @param {Module} library
 * @returns {<T>(call: (scope: Scope<Module>) => T) => T}
 */
export function guardCalls(library) {
  const stack = library.stackSave();
  const memory = library.HEAPU8.slice();
  let isUnfinished = false;
  return (call) => {
    if (isUnfinished) {
      library.HEAPU8.set(memory);
      library.stackRestore(stack);
    }
    isUnfinished = true;
    const scope = new Scope(library);
    const result = call(scope);
    scope.release();
    isUnfinished = false;
    return result;
  };
}
