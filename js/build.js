// Builds the npm package into js/dist. Needs Emscripten, CMake and SPIRV-Headers.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import { fileURLToPath } from 'node:url';
import { declareOptions } from './declare-options.js';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const OPTIMIZATION = ['-Oz', '-flto'];
// Four times what the library needs: an overflow would overwrite its data unnoticed.
const STACK_BYTES = 1 << 20;
const EXPORTS = [
  'version', 'option_at', 'options_create', 'options_free', 'options_set', 'translate', 'link', 'result_free',
  'result_status', 'result_diagnostic', 'result_wgsl', 'result_ast', 'result_reflection_json', 'result_source_map',
  'result_stage',
  'project_create', 'project_free', 'project_set', 'project_plan', 'project_link',
].map((name) => `_spirv2wgsl_${name}`).concat('_malloc', '_free');

/**
 * Standard output is left to `npm pack`, which prints the tarball's name there.
 * @param {string} command
 * @param {string[]} parameters
 */
function run(command, ...parameters) {
  // Debian's Emscripten looks for its own JavaScript tools on NODE_PATH.
  execFileSync(command, parameters, { stdio: ['ignore', 2, 2], env: { ...process.env, NODE_PATH: '/usr/share/nodejs' } });
}

// CMake turns the shared library into a second archive of the same name, which only Make tolerates.
run('emcmake', 'cmake', '-S', '.', '-B', 'build-wasm', '-G', 'Unix Makefiles', '-Wno-dev', '-DCMAKE_RULE_MESSAGES=OFF',
  '-DCMAKE_BUILD_TYPE=MinSizeRel', '-DSPIRV2WGSL_LTO=OFF',
  `-DCMAKE_C_FLAGS_MINSIZEREL=${OPTIMIZATION.join(' ')} -DNDEBUG -Dstrtod=read_decimal`);
run('cmake', '--build', 'build-wasm', '--target', 'spirv2wgsl_static', '--parallel', String(os.availableParallelism()));

fs.rmSync('js/dist', { recursive: true, force: true });
fs.cpSync('js/src', 'js/dist', { recursive: true });
fs.copyFileSync('docs/reflection.schema.json', 'js/dist/reflection.schema.json');
fs.copyFileSync('docs/project.schema.json', 'js/dist/project.schema.json');
fs.copyFileSync('LICENSE', 'js/LICENSE');

// The `web` loader runs everywhere, because instance.js hands it a compiled module.
run('emcc', ...OPTIMIZATION, 'build-wasm/libspirv2wgsl.a', '-o', 'js/dist/spirv2wgsl.js', '--no-entry',
  '--js-library', 'js/host-library.js', '-sMALLOC=emmalloc',
  '-sMODULARIZE=1', '-sEXPORT_ES6=1', '-sENVIRONMENT=web', '-sFILESYSTEM=0', '-sALLOW_MEMORY_GROWTH=1',
  `-sTOTAL_STACK=${STACK_BYTES}`, `-sINITIAL_MEMORY=${4 * STACK_BYTES}`, '-sINCOMING_MODULE_JS_API=instantiateWasm',
  `-sEXPORTED_FUNCTIONS=${EXPORTS}`, '-sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore');

/** @type {typeof import('./src/index.js')} */
const { createTranslator } = await import(new URL('dist/node.js', import.meta.url).href);
const { optionTable, version } = await createTranslator();
if (JSON.parse(fs.readFileSync('js/package.json', 'utf8')).version !== version) {
  throw new Error(`the version in js/package.json must be the library's, ${version}`);
}
fs.writeFileSync('js/dist/options.d.ts', declareOptions(optionTable));
