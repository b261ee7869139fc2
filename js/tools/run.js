// Runs the build's tools.
import { execFileSync } from 'node:child_process';

// Debian's Emscripten looks for its own JavaScript tools on NODE_PATH.
const env = { ...process.env, NODE_PATH: '/usr/share/nodejs' };

// The `web` loader runs everywhere, because src/load.js hands it a compiled module.
export const LOADER_FLAGS = ['--no-entry', '-sMODULARIZE=1', '-sEXPORT_ES6=1', '-sENVIRONMENT=web', '-sFILESYSTEM=0',
  '-sALLOW_MEMORY_GROWTH=1', '-sEXPORTED_RUNTIME_METHODS=stackSave,stackRestore'];

/**
 * Standard output is left to `npm pack`, which prints the tarball's name there.
 * @param {string} command
 * @param {string[]} parameters
 */
export function run(command, ...parameters) {
  execFileSync(command, parameters, { stdio: ['ignore', 2, 2], env });
}

/**
 * @param {string} command
 * @param {string[]} parameters
 */
export function outputOf(command, ...parameters) {
  return execFileSync(command, parameters, { stdio: ['ignore', 'pipe', 2], env, encoding: 'utf8' });
}
