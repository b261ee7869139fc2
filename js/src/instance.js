// One instance of the library, behind the public interface.
/** @import { Options, Spirv, Translator } from './index.js' */
/** @import { Library } from './spirv2wgsl.js' */
import { bytesOf, checkpoint, readString, Scope } from './memory.js';
import { createOptions, readOptionTable } from './option-table.js';
import { translateProject } from './project.js';
import { readResult } from './result.js';
import createLibrary from './spirv2wgsl.js';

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
   * @template T
   * @param {(scope: Scope) => T} call
   */
  function inScope(call) {
    // A stack overflow can end a call anywhere, even inside malloc, and may leave no room to clean up. So after any
    // exception, the next call starts afresh.
    if (isUnfinished) restore();
    isUnfinished = true;
    const scope = new Scope(library);
    const result = call(scope);
    scope.release();
    isUnfinished = false;
    return result;
  }

  /**
   * @param {Options} options
   * @param {(scope: Scope, options: number) => number} call Returns a spirv2wgsl_result.
   * @returns {any} The shape follows from the options, as index.d.ts declares.
   */
  const run = (options, call) => inScope((scope) =>
    readResult(library, scope.own(call(scope, createOptions(scope, optionTable, options)), library._spirv2wgsl_result_free)));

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

    project: (project) => inScope((scope) => translateProject(scope, optionTable, project)),
  };
}
