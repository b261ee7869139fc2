// Draws three sprites. It names resources by their Vulkan set and binding, and leaves WebGPU's to the reflection.
/** @import { BindGroupEntry, Reflection } from 'spirv2wgsl' */
import { pack } from './pack.js';
import { createBinder, createPipeline, isPushConstants } from './pipeline.js';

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

/**
 * @param {GPUDevice} device
 * @param {ArrayBuffer} bytes
 * @param {GPUBufferUsageFlags} usage
 */
function upload(device, bytes, usage) {
  const buffer = device.createBuffer({ size: bytes.byteLength, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, bytes);
  return buffer;
}

/** @param {GPUDevice} device */
function createPicture(device) {
  const size = [2, 2];
  const texture = device.createTexture({ size, format: 'rgba8unorm', usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST });
  device.queue.writeTexture({ texture }, TEXELS, { bytesPerRow: 8 }, size);
  return { view: texture.createView(), sampler: device.createSampler() };
}

/**
 * @param {GPUDevice} device
 * @param {string} code
 * @param {Reflection} reflection
 * @param {GPUTextureFormat} format
 * @returns {Promise<(view: GPUTextureView) => void>}
 */
export async function createScene(device, code, reflection, format) {
  // Enough for any push constant block that Vulkan guarantees, and a valid dynamic offset.
  const stride = Math.max(256, device.limits.minUniformBufferOffsetAlignment);
  const picture = createPicture(device);

  /** @param {BindGroupEntry} entry @param {object[]} values */
  function uniforms({ name, buffer, contents, aliases = [] }, values) {
    if (!buffer || !contents) throw new Error(`${name} is not a buffer`);
    const view = new DataView(new ArrayBuffer((values.length - 1) * stride + buffer.minBindingSize));
    // Each stage may declare its own block on the same bytes.
    for (const layout of [contents, ...aliases.map((alias) => alias.contents)]) {
      values.forEach((value, index) => pack(reflection, view, index * stride, layout, value));
    }
    return { buffer: upload(device, view.buffer, GPUBufferUsage.UNIFORM), size: buffer.minBindingSize };
  }

  /** @param {BindGroupEntry} entry */
  function resourceFor(entry) {
    const { set, binding, role } = entry.source;
    if (isPushConstants(entry)) return uniforms(entry, SPRITES);
    if (set === 0 && binding === 0) return uniforms(entry, [{ size: [SIZE.width, SIZE.height] }]);
    if (set === 1 && binding === 0) return role === 'sampler' ? picture.sampler : picture.view;
    throw new Error(`the scene has nothing for set ${set}, binding ${binding}`);
  }

  const pipeline = await createPipeline(device, code, reflection, format);
  const bind = createBinder(device, pipeline, reflection, resourceFor);
  const corners = upload(device, CORNERS.buffer, GPUBufferUsage.VERTEX);

  return (view) => {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', clearValue: [0, 0, 0, 1], storeOp: 'store' }] });
    pass.setPipeline(pipeline);
    pass.setVertexBuffer(0, corners);
    for (const index of SPRITES.keys()) {
      bind(pass, index * stride);
      pass.draw(4);
    }
    pass.end();
    device.queue.submit([encoder.finish()]);
  };
}
