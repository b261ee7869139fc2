// Draws three sprites. It names resources by their Vulkan set and binding, and values by their names in the GLSL.
/** @import { Shader } from 'spirv2wgsl/webgpu' */
import { createBuffer, createDescriptorSet, createEncoder, createRenderPipeline } from 'spirv2wgsl/webgpu';

export const SIZE = { width: 384, height: 128 };

const SPRITES = [
  { center: [64, 64], transform: [[48, 0], [0, 48]], tint: [1, 1, 1, 1] },
  { center: [192, 64], transform: [[0, 48], [-48, 0]], tint: [1, 1, 1, 1] }, // a quarter turn clockwise
  { center: [320, 40], transform: [[48, 0], [0, 24]], tint: [1, 0.6, 0.2, 1] },
];
// Position and texture coordinate of each corner.
const CORNERS = Float32Array.of(-1, -1, 0, 0, 1, -1, 1, 0, -1, 1, 0, 1, 1, 1, 1, 1);
// Red and green above blue and white.
const TEXELS = Uint8Array.of(255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255);

/** @param {GPUDevice} device */
function createCorners(device) {
  const buffer = device.createBuffer({ size: CORNERS.byteLength, usage: GPUBufferUsage.VERTEX | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, CORNERS);
  return buffer;
}

/** @param {GPUDevice} device */
function createPicture(device) {
  const size = [2, 2];
  const texture = device.createTexture({ size, format: 'rgba8unorm', usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST });
  device.queue.writeTexture({ texture }, TEXELS, { bytesPerRow: 8 }, size);
  return texture;
}

/**
 * @param {GPUDevice} device
 * @param {Shader} shader
 * @param {GPUTextureFormat} format
 * @returns {Promise<(target: GPUTextureView) => void>}
 */
export async function createScene(device, shader, format) {
  const pipeline = await createRenderPipeline(device, shader, { fragment: { targets: [{ format }] }, primitive: { topology: 'triangle-strip' } });
  const view = createDescriptorSet({ 0: createBuffer(device, shader, { set: 0, binding: 0 }, { size: [SIZE.width, SIZE.height] }) });
  const picture = createDescriptorSet({ 0: { texture: createPicture(device), sampler: { magFilter: 'nearest' } } });
  const corners = createCorners(device);

  return (target) => {
    const encoder = createEncoder(device);
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view: target, loadOp: 'clear', clearValue: [0, 0, 0, 1], storeOp: 'store' }] });
    pass.setPipeline(pipeline);
    pass.setDescriptorSet(0, view);
    pass.setDescriptorSet(1, picture);
    pass.setVertexBuffer(0, corners);
    for (const sprite of SPRITES) {
      pass.setPushConstants(sprite);
      pass.draw(4);
    }
    pass.end();
    encoder.submit();
  };
}
