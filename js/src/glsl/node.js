// The entry point of spirv2wgsl/glsl for Node, whose fetch does not read files.
import { readFile } from 'node:fs/promises';
import { createTranslator as createBase } from '../node.js';
import { extend } from './translator.js';

/** @type {typeof import('./index.js').createTranslator} */
export async function createTranslator(wasm, glslangWasm) {
  return extend(await createBase(wasm), glslangWasm ?? await readFile(new URL('glslang.wasm', import.meta.url)));
}
