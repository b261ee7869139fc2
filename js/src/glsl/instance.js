// One instance of glslang. Text goes in and comes out as it is, but for the log, which log.js decodes.
/** @import { Scope } from '../memory.js' */
/** @import { Glslang } from './glslang.js' */
/** @import { ShaderStage, SourceFile } from './index.js' */
import { loadLibrary } from '../load.js';
import { guardCalls, readString } from '../memory.js';
import { decode, decodeModule, encodeName, encodeSource } from './ascii.js';
import createGlslang from './glslang.js';
import { Refusal } from './refusal.js';

/**
 * @typedef {object} Job
 * @property {SourceFile} file
 * @property {ShaderStage} stage
 * @property {string} preamble
 * @property {(request: string, includer: string, isAngled: boolean, depth: number) => SourceFile} include Without a
 *   name, the source says why there is no such file.
 */
/** @typedef {Awaited<ReturnType<typeof instantiate>>} Instance */

// glslang's EShLanguage.
const STAGE_NUMBERS = { vertex: 0, fragment: 4, compute: 5 };
const WAY_OUT = 'compile it with glslc or the spirv2wgsl command';

/** @param {Scope<Glslang>} scope @param {SourceFile} file */
const copyFile = (scope, { name, source }) =>
  scope.copyWords([scope.copyString(encodeName(name)), scope.copyString(encodeSource(source))]);

/**
 * @param {Scope<Glslang>} scope
 * @param {'_compile' | '_preprocess'} task
 * @param {Job} job
 */
function call(scope, task, { file, stage, preamble, include }) {
  const { library } = scope;
  /** @type {{ text: string, spirv?: Uint8Array<ArrayBuffer> }} */
  const output = { text: '' };
  library.host = {
    include: (request, includer, isAngled, depth) =>
      copyFile(scope, include(decode(readString(library, request)), decode(readString(library, includer)), !!isAngled, depth)),
    text: (text) => { output.text += readString(library, text); },
    binary: (bytes, size) => { output.spirv = decodeModule(library.HEAPU32.subarray(bytes / 4, (bytes + size) / 4)); },
  };
  library[task](STAGE_NUMBERS[stage], copyFile(scope, file), scope.copyString(encodeSource(preamble)));
  return output;
}

/** @param {any} error What ended a call of glslang. */
function explainCrash({ message }) {
  if (/out of memory/.test(message)) return new Refusal('out-of-memory', `glslang is out of memory; ${WAY_OUT}`);
  // The words of Emscripten's check, of V8 and JavaScriptCore, and of SpiderMonkey.
  if (/stack overflow|call stack|too much recursion/i.test(message)) {
    return new Refusal('over-limit', `the code nests too deeply for glslang's stack in WebAssembly; ${WAY_OUT}`);
  }
  return new Refusal('internal-error', `glslang crashed on this shader (${message.replace(/^Aborted\(\).*/, 'it aborted')}); ${WAY_OUT}`);
}

/** @param {BufferSource | WebAssembly.Module} wasm */
export async function instantiate(wasm) {
  const library = await loadLibrary(createGlslang, wasm);
  const inScope = guardCalls(library);
  let isRunning = false;

  /** @param {'_compile' | '_preprocess'} task @param {Job} job */
  function run(task, job) {
    if (isRunning) throw new TypeError('an include function cannot compile GLSL with the translator that called it');
    isRunning = true;
    try {
      return inScope((scope) => call(scope, task, job));
    } catch (error) {
      throw explainCrash(error);
    } finally {
      isRunning = false;
    }
  }

  return {
    version: `${library._version_major()}.${library._version_minor()}`,
    /** @param {Job} job */
    preprocess: (job) => run('_preprocess', job).text,
    /** @param {Job} job */
    compile: (job) => run('_compile', job),
  };
}
