// Fetches and starts a module that Emscripten built.
/** @import { Loader } from './spirv2wgsl.js' */

/**
 * Not compileStreaming, which would need the server to know the media type.
 * @param {URL} url
 */
export async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${response.url}: HTTP status ${response.status}`);
  return response.arrayBuffer();
}

/**
 * @template Module
 * @param {Loader<Module>} create
 * @param {BufferSource | WebAssembly.Module} wasm
 * @returns {Promise<Module>}
 */
export async function loadLibrary(create, wasm) {
  const module = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
  return new Promise((resolve, reject) => {
    create({
      instantiateWasm: (imports, receive) => WebAssembly.instantiate(module, imports).then(receive).catch(reject),
      // An abort also throws its message.
      printErr() {},
    }).then(resolve, reject);
  });
}
