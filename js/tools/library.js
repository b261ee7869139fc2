// Builds the C library as WebAssembly.
import os from 'node:os';
import { LOADER_FLAGS, run } from './run.js';

// Every engine that has WebGPU has these instructions, and they make the code smaller.
const OPTIMIZATION = ['-Oz', '-flto', '-msign-ext', '-mnontrapping-fptoint'];
// Four times what the library needs: an overflow would overwrite its data unnoticed.
const STACK_BYTES = 1 << 20;
const EXPORTS = [
  'version', 'option_at', 'options_create', 'options_free', 'options_set', 'translate', 'link', 'result_free',
  'result_status', 'result_diagnostic', 'result_wgsl', 'result_ast', 'result_reflection_json', 'result_source_map',
  'result_stage', 'project_create', 'project_free', 'project_set', 'project_plan', 'project_link',
].map((name) => `_spirv2wgsl_${name}`).concat('_malloc', '_free');

/** @param {string} loader Where the JavaScript goes. The .wasm goes beside it. */
export function buildLibrary(loader) {
  // CMake turns the shared library into a second archive of the same name, which only Make tolerates.
  run('emcmake', 'cmake', '-S', '.', '-B', 'build-wasm', '-G', 'Unix Makefiles', '-Wno-dev', '-DCMAKE_RULE_MESSAGES=OFF',
    '-DCMAKE_BUILD_TYPE=MinSizeRel', '-DSPIRV2WGSL_LTO=OFF',
    `-DCMAKE_C_FLAGS_MINSIZEREL=${OPTIMIZATION.join(' ')} -DNDEBUG -Dstrtod=read_decimal`);
  run('cmake', '--build', 'build-wasm', '--target', 'spirv2wgsl_static', '--parallel', String(os.availableParallelism()));
  run('emcc', ...OPTIMIZATION, 'build-wasm/libspirv2wgsl.a', '-o', loader, ...LOADER_FLAGS,
    '--js-library', 'js/host-library.js', '-sMALLOC=emmalloc', '-sBINARYEN_EXTRA_PASSES=-Oz,--converge',
    '-sINCOMING_MODULE_JS_API=instantiateWasm',
    `-sTOTAL_STACK=${STACK_BYTES}`, `-sINITIAL_MEMORY=${4 * STACK_BYTES}`, `-sEXPORTED_FUNCTIONS=${EXPORTS}`);
}
