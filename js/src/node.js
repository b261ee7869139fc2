// The entry point for Node, whose fetch does not read files.
import { readFile } from 'node:fs/promises';
import { instantiate } from './instance.js';

/** @type {typeof import('./index.js').createTranslator} */
export async function createTranslator(wasm) {
  return instantiate(wasm ?? await readFile(new URL('spirv2wgsl.wasm', import.meta.url)));
}
