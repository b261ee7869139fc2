// Shows the scene in a canvas. The plugin turns the import of the project into WGSL and reflection.
import { requestDevice } from 'spirv2wgsl/webgpu';
import project from './project.json';
import { createScene, SIZE } from './scene.js';

async function main() {
  const device = await requestDevice(project);
  const canvas = Object.assign(document.createElement('canvas'), SIZE);
  const context = /** @type {GPUCanvasContext} */ (canvas.getContext('webgpu'));
  const format = navigator.gpu.getPreferredCanvasFormat();
  context.configure({ device, format });
  const draw = await createScene(device, project.pipelines.sprite, format);
  document.body.append(canvas);
  draw(context.getCurrentTexture().createView());
}

main().catch((error) => document.body.append(`Error: ${error.message}`));
