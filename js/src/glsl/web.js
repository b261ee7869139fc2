// The entry point of spirv2wgsl/glsl for browsers, workers and bundlers.
import { download } from '../load.js';
import { createTranslator as createBase } from '../web.js';
import { extend } from './translator.js';

/** @type {typeof import('./index.js').createTranslator} */
export async function createTranslator(wasm, glslangWasm) {
  return extend(...await Promise.all([createBase(wasm), glslangWasm ?? download(new URL('glslang.wasm', import.meta.url))]));
}
