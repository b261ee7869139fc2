// One instance of the library, behind the public interface.
/** @import { Options, Stage, Translator } from './index.js' */
/** @import { Scope } from './memory.js' */
import { loadLibrary } from './load.js';
import { bytesOf, guardCalls, readString } from './memory.js';
import { createOptions, readOptionTable } from './option-table.js';
import { copyStages, translateProject } from './project.js';
import { readResult } from './result.js';
import createLibrary from './spirv2wgsl.js';

/**
 * @param {BufferSource | WebAssembly.Module} wasm
 * @returns {Promise<Translator>}
 */
export async function instantiate(wasm) {
  const library = await loadLibrary(createLibrary, wasm);
  const optionTable = readOptionTable(library);
  const inScope = guardCalls(library);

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

    /** @param {readonly Stage[]} stages @param {Options} options */
    link(stages, options = {}) {
      if (!Array.isArray(stages)) throw new TypeError('expected an array of SPIR-V binaries');
      return run(options, (scope, handle) => library._spirv2wgsl_link(copyStages(scope, 'stages', stages), stages.length, handle));
    },

    project: (project, options) => inScope((scope) => translateProject(scope, optionTable, project, options)),
  };
}
