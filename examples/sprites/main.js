// Shows the scene in the page's canvas.
/** @import { Reflection } from 'spirv2wgsl' */
import { createScene, SIZE } from './scene.js';

/** @param {string} file */
async function download(file) {
  const response = await fetch(file);
  if (!response.ok) throw new Error(`${file} is missing: translate the shaders as docs/porting.md shows`);
  return response;
}

async function main() {
  const code = await (await download('sprite.wgsl')).text();
  /** @type {Reflection} */
  const reflection = await (await download('sprite.json')).json();

  const adapter = await navigator.gpu?.requestAdapter();
  if (!adapter) throw new Error('this browser has no WebGPU');
  const { requiredFeatures, requiredLimits } = reflection;
  const device = await adapter.requestDevice({ requiredFeatures, requiredLimits });

  const canvas = Object.assign(document.createElement('canvas'), SIZE);
  const context = /** @type {GPUCanvasContext} */ (canvas.getContext('webgpu'));
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  const draw = await createScene(device, code, reflection, format);
  draw(context.getCurrentTexture().createView());
  document.body.append(canvas);
}

main().catch((error) => document.body.append(`Error: ${error.message}`));
