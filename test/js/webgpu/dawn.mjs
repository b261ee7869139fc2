// Dawn on SwiftShader, and what the tests of spirv2wgsl/webgpu share. Dawn's globals stay out: the module must not need them.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { create, globals } from 'webgpu';
import { createEncoder, requestDevice } from '../../../js/src/webgpu/index.js';
import { driverEnvironment } from '../../differential/lib/tools.mjs';

export const { GPUBufferUsage: BUFFER, GPUTextureUsage: TEXTURE } = globals;

Object.assign(process.env, driverEnvironment('swiftShader'));
// Dawn ends the process if its GPU object is collected early, and keeps it alive until then.
globalThis.keptGpu = create(['backend=vulkan']);
after(() => delete globalThis.keptGpu);

// Runs `work` on a device with only what the shaders need. WebGPU must have no complaint.
export async function withDevice(shaders, work, options) {
  const device = await requestDevice(shaders, { gpu: globalThis.keptGpu, ...options });
  device.pushErrorScope('validation');
  try {
    return await work(device);
  } finally {
    const error = await device.popErrorScope();
    device.destroy();
    assert.equal(error?.message, undefined);
  }
}

export function upload(device, contents, usage = BUFFER.STORAGE) {
  const buffer = device.createBuffer({ size: contents.byteLength, usage: usage | BUFFER.COPY_SRC | BUFFER.COPY_DST });
  device.queue.writeBuffer(buffer, 0, contents);
  return buffer;
}

export const zeros = (device, words) => upload(device, new Uint32Array(words));

async function copyOut(device, size, copy) {
  const buffer = device.createBuffer({ size, usage: BUFFER.MAP_READ | BUFFER.COPY_DST });
  const encoder = device.createCommandEncoder();
  copy(encoder, buffer);
  device.queue.submit([encoder.finish()]);
  await buffer.mapAsync(globals.GPUMapMode.READ);
  return buffer.getMappedRange().slice(0);
}

export const download = (device, source) =>
  copyOut(device, source.size, (encoder, buffer) => encoder.copyBufferToBuffer(source, 0, buffer, 0, source.size));

export const read = async (device, source, Numbers = Float32Array) => [...new Numbers(await download(device, source))];

export function createTexture(device, format, size, texels, more) {
  const usage = TEXTURE.TEXTURE_BINDING | TEXTURE.COPY_DST | TEXTURE.COPY_SRC | (more?.usage ?? 0);
  const texture = device.createTexture({ format, size, ...more, usage });
  const { width, height, depthOrArrayLayers } = texture;
  if (texels) {
    const layout = { bytesPerRow: texels.byteLength / height / depthOrArrayLayers, rowsPerImage: height };
    device.queue.writeTexture({ texture }, texels, layout, [width, height, depthOrArrayLayers]);
  }
  return texture;
}

// One texel whose red is `red` of 255.
export const createDot = (device, red) => createTexture(device, 'r8unorm', [1, 1], Uint8Array.of(red));

export const createTarget = (device, size, format = 'rgba8unorm') =>
  createTexture(device, format, size, undefined, { usage: TEXTURE.RENDER_ATTACHMENT });

// The rows of a texture of four bytes a texel, each as an array of numbers.
export async function readRows(device, texture, Numbers = Uint8Array) {
  const { width, height } = texture, bytesPerRow = Math.ceil(width / 64) * 256;
  const bytes = await copyOut(device, bytesPerRow * height, (encoder, buffer) =>
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]));
  return Array.from({ length: height }, (_, row) => [...new Numbers(bytes.slice(row * bytesPerRow, row * bytesPerRow + 4 * width))]);
}

function submit(device, begin, pipeline, record) {
  const encoder = createEncoder(device), pass = begin(encoder);
  pass.setPipeline(pipeline);
  record(pass);
  pass.end();
  encoder.submit();
}

export const compute = (device, pipeline, record) => submit(device, (encoder) => encoder.beginComputePass(), pipeline, record);

export const render = (device, view, pipeline, record) =>
  submit(device, (encoder) => encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] }), pipeline, record);

// One workgroup, with `sets` by their indices.
export const dispatch = (device, pipeline, sets, prepare) => compute(device, pipeline, (pass) => {
  for (const [index, set] of Object.entries(sets)) pass.setDescriptorSet(Number(index), set);
  prepare?.(pass);
  pass.dispatchWorkgroups(1);
});
