// The entry point for browsers, workers and bundlers.
import { instantiate } from './instance.js';

// Not compileStreaming, which would need the server to know the media type.
async function download() {
  const response = await fetch(new URL('spirv2wgsl.wasm', import.meta.url));
  if (!response.ok) throw new Error(`cannot load ${response.url}: HTTP status ${response.status}`);
  return response.arrayBuffer();
}

/** @type {typeof import('./index.js').createTranslator} */
export async function createTranslator(wasm) {
  return instantiate(wasm ?? await download());
}
