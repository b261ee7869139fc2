// One instance of the library, behind the public interface.
/** @import { Options, Spirv, Translator } from './index.js' */
/** @import { Library } from './spirv2wgsl.js' */
import { checkpoint, readString, Scope } from './memory.js';
import { createOptions, readOptionTable } from './option-table.js';
import { readResult } from './result.js';
import createLibrary from './spirv2wgsl.js';

/** @param {Spirv} spirv */
function bytesOf(spirv) {
  if (ArrayBuffer.isView(spirv)) return new Uint8Array(spirv.buffer, spirv.byteOffset, spirv.byteLength);
  // Unlike instanceof, this knows the buffers of other frames and of test sandboxes.
  if (Object.prototype.toString.call(spirv) === '[object ArrayBuffer]') return new Uint8Array(spirv);
  throw new TypeError('expected a SPIR-V binary in an ArrayBuffer or a typed array');
}

/**
 * @param {BufferSource | WebAssembly.Module} wasm
 * @returns {Promise<Library>}
 */
async function loadLibrary(wasm) {
  const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
  return new Promise((resolve, reject) => {
    createLibrary({
      instantiateWasm: (imports, receive) => WebAssembly.instantiate(module, imports).then(receive).catch(reject),
    }).then(resolve, reject);
  });
}

/**
 * @param {BufferSource | WebAssembly.Module} wasm
 * @returns {Promise<Translator>}
 */
export async function instantiate(wasm) {
  const library = await loadLibrary(wasm);
  const optionTable = readOptionTable(library);
  const restore = checkpoint(library);
  let isUnfinished = false;

  /**
   * @param {Options} options
   * @param {(scope: Scope, options: number) => number} call Returns a spirv2wgsl_result.
   * @returns {any} The shape follows from the options, as index.d.ts declares.
   */
  function run(options, call) {
    // A stack overflow can end a call anywhere, even inside malloc, and may leave no room to clean up. So after any
    // exception, the next call starts afresh.
    if (isUnfinished) restore();
    isUnfinished = true;
    const scope = new Scope(library);
    const handle = call(scope, createOptions(scope, optionTable, options));
    const result = readResult(library, scope.own(handle, library._spirv2wgsl_result_free));
    scope.release();
    isUnfinished = false;
    return result;
  }

  return {
    version: readString(library, library._spirv2wgsl_version()),
    optionTable,

    translate(spirv, options = {}) {
      const bytes = bytesOf(spirv);
      return run(options, (scope, handle) => library._spirv2wgsl_translate(scope.copy(bytes), bytes.length, handle));
    },

    /** @param {readonly Spirv[]} stages @param {Options} options */
    link(stages, options = {}) {
      if (!Array.isArray(stages)) throw new TypeError('expected an array of SPIR-V binaries');
      return run(options, (scope, handle) => {
        // Each spirv2wgsl_input is three words: bytes, size and name.
        const inputs = Uint32Array.from(Array.from(stages, bytesOf).flatMap((bytes) => [scope.copy(bytes), bytes.length, 0]));
        return library._spirv2wgsl_link(scope.copy(bytesOf(inputs)), stages.length, handle);
      });
    },
  };
}
