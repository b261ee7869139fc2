// The entry point for browsers, workers and bundlers.
import { instantiate } from './instance.js';
import { download } from './load.js';

/** @type {typeof import('./index.js').createTranslator} */
export async function createTranslator(wasm) {
  return instantiate(wasm ?? await download(new URL('spirv2wgsl.wasm', import.meta.url)));
}
