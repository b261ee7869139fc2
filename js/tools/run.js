// Runs the build's tools.
import { execFileSync } from 'node:child_process';

// Debian's Emscripten looks for its own JavaScript tools on NODE_PATH.
const env = { ...process.env, NODE_PATH: '/usr/share/nodejs' };

// The `web` loader runs everywhere, because src/load.js hands it a compiled module.
export const LOADER_FLAGS = ['--no-entry', '-sMODULARIZE=1', '-sEXPORT_ES6=1', '-sENVIRONMENT=web', '-sFILESYSTEM=0',
  '-sALLOW_MEMORY_GROWTH=1', '-sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore'];

/**
 * @param {string} command
 * @param {string[]} parameters
 * @param {'pipe' | 2} output
 */
function execute(command, parameters, output) {
  try {
    return execFileSync(command, parameters, { stdio: ['ignore', output, 2], env, encoding: 'utf8' });
  } catch (error) {
    if (/** @type {NodeJS.ErrnoException} */ (error).code !== 'ENOENT') throw error;
    throw new Error(`spirv2wgsl is built from source, and ${command} is missing: install emscripten, cmake, make and spirv-headers`);
  }
}

/**
 * Standard output is left to `npm pack`, which prints the tarball's name there.
 * @param {string} command
 * @param {string[]} parameters
 */
export const run = (command, ...parameters) => execute(command, parameters, 2);

/**
 * @param {string} command
 * @param {string[]} parameters
 */
export const outputOf = (command, ...parameters) => execute(command, parameters, 'pipe');
