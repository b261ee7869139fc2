// Builds glslang as WebAssembly. Its libraries take minutes, so they are cached apart from the link with our shim.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { cached } from './cache.js';
import { findSource } from './glslang-source.js';
import { LOADER_FLAGS, outputOf, run } from './run.js';

const CONFIGURATION = ['-DCMAKE_BUILD_TYPE=MinSizeRel', '-DCMAKE_CXX_FLAGS_MINSIZEREL=-Oz -DNDEBUG', '-DENABLE_HLSL=OFF',
  '-DENABLE_OPT=OFF', '-DENABLE_SPVREMAPPER=OFF', '-DENABLE_CTEST=OFF', '-DBUILD_EXTERNAL=OFF'];
const TARGETS = ['glslang', 'SPIRV', 'glslang-default-resource-limits'];

// Past the end of this stack, the check aborts the call. JavaScript's own stack usually ends first.
const STACK_BYTES = 4 << 20;
const SHIM = ['js/glslang/shim.cc', 'js/glslang/host.js'];
const LINK_FLAGS = ['-Oz', '-std=c++17', '-Wall', '-Wextra', '-Werror', '-DNDEBUG', '-fno-rtti', '-fno-exceptions',
  SHIM[0], '--js-library', SHIM[1], ...LOADER_FLAGS, '-sINCOMING_MODULE_JS_API=instantiateWasm,printErr',
  `-sTOTAL_STACK=${STACK_BYTES}`, '-sSTACK_OVERFLOW_CHECK=2', `-sINITIAL_MEMORY=${2 * STACK_BYTES}`, '-sMAXIMUM_MEMORY=1GB',
  '-sEXPORTED_FUNCTIONS=_compile,_preprocess,_version_major,_version_minor,_malloc,_free'];

/**
 * @param {string} from
 * @param {RegExp} pattern
 * @param {string} to
 */
function copyMatching(from, pattern, to) {
  for (const name of fs.readdirSync(from, { recursive: true, encoding: 'utf8' })) {
    if (pattern.test(name)) fs.cpSync(path.join(from, name), path.join(to, name));
  }
}

/**
 * Returns a folder with the archives, the headers and the licence.
 * @param {import('./glslang-source.js').Source} source
 */
function buildLibraries({ identity, obtain }) {
  const compiler = outputOf('emcc', '-dumpversion');
  return cached('glslang-libraries', [identity, compiler, ...CONFIGURATION, ...TARGETS], (folder, scratch) => {
    console.error(`Building glslang as WebAssembly, which takes minutes. The result is kept in ${path.dirname(scratch)}.`);
    const [source, build] = [obtain(scratch), path.join(scratch, 'build')];
    run('emcmake', 'cmake', '-S', source, '-B', build, '-Wno-dev', ...CONFIGURATION);
    run('cmake', '--build', build, '--parallel', String(os.availableParallelism()), '--target', ...TARGETS);
    copyMatching(source, /^(glslang|SPIRV)\/.*\.(h|hpp)$|^LICENSE\.txt$/, folder);
    copyMatching(build, /\.a$/, folder);
  });
}

/**
 * Returns a folder with glslang.js, glslang.wasm and the licence that goes with them.
 * @param {string | undefined} sourceFolder By default, Debian's source package is fetched.
 */
export function buildGlslang(sourceFolder) {
  const libraries = buildLibraries(findSource(sourceFolder));
  const key = [path.basename(libraries), ...LINK_FLAGS, ...SHIM.map((file) => fs.readFileSync(file))];
  return cached('glslang', key, (folder, scratch) => {
    // The shim names its headers as an installed glslang has them.
    fs.mkdirSync(path.join(scratch, 'glslang'));
    fs.symlinkSync(path.join(libraries, 'SPIRV'), path.join(scratch, 'glslang/SPIRV'));
    const archives = fs.readdirSync(libraries, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.a')).sort();
    run('em++', ...LINK_FLAGS, '-isystem', libraries, '-isystem', scratch, ...archives.map((name) => path.join(libraries, name)),
      '-o', path.join(folder, 'glslang.js'));
    fs.copyFileSync(path.join(libraries, 'LICENSE.txt'), path.join(folder, 'glslang.LICENSE.txt'));
  });
}
