// Runs a draw or a chain of kernels on WebGPU. Resources are found by the reflection's `source`, as a port finds them.
import { failureOf } from '../differential/webgpu/device.mjs';
import { createPipeline } from '../pipelines/create.mjs';
import { createGroup, DYNAMIC_OFFSET, setGroups } from './sharing.mjs';

function upload(device, bytes, usage, offset = 0, size = bytes.length) {
  const buffer = device.createBuffer({ size: offset + size, usage: usage | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, offset, bytes);
  return buffer;
}

// Zeros lie before a dynamic offset, so a result shows whether it was applied.
function bufferFor(device, { buffer: { type, minBindingSize, hasDynamicOffset } }, bytes) {
  const size = Math.max(bytes.length, minBindingSize);
  const usage = type === 'uniform' ? GPUBufferUsage.UNIFORM : GPUBufferUsage.STORAGE;
  return { buffer: upload(device, bytes, usage, hasDynamicOffset ? DYNAMIC_OFFSET : 0, size), size };
}

// `record` leaves `size` bytes in the buffer that it is given.
async function resultOf(device, size, record) {
  const result = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const failure = await failureOf(device, () => {
    const encoder = device.createCommandEncoder();
    record(encoder, result);
    device.queue.submit([encoder.finish()]);
  });
  if (failure) return failure;
  await result.mapAsync(GPUMapMode.READ);
  return { bytes: new Uint8Array(result.getMappedRange()).slice() };
}

function drawResource(device, { resources, push }, entry) {
  const { role, set, binding } = entry.source;
  if (role === 'push-constants') return bufferFor(device, entry, push);
  const { bytes, side, sampler } = resources.find((resource) => resource.set === set && resource.binding === binding);
  if (entry.buffer) return bufferFor(device, entry, bytes);
  if (entry.sampler) return device.createSampler(sampler);
  const usage = GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST;
  const texture = device.createTexture({ size: [side, side], format: 'rgba8unorm', usage });
  device.queue.writeTexture({ texture }, bytes, { bytesPerRow: 4 * side }, [side, side]);
  return texture.createView();
}

/** @param {{device: GPUDevice}} context @param {{code: string, reflection: any, scene: any}} job */
export function draw({ device }, { code, reflection, scene }) {
  const { side, attributeCount, vertices, vertexCount, constants } = scene;
  return resultOf(device, 16 * side * side, (encoder, result) => {
    const module = device.createShaderModule({ code });
    const state = (stage) => {
      const { name, overrides = [] } = reflection.entryPoints.find((entryPoint) => entryPoint.stage === stage);
      return { module, entryPoint: name, constants: Object.fromEntries(overrides.map((id) => [id, constants[id]])) };
    };
    const attributes = Array.from({ length: attributeCount }, (_, shaderLocation) => ({
      shaderLocation,
      format: 'float32x4',
      offset: 16 * shaderLocation,
    }));
    const bindGroupLayouts = reflection.bindGroups.map(({ entries }) => device.createBindGroupLayout({ entries }));
    const format = 'rgba32float';
    const pipeline = device.createRenderPipeline({
      layout: device.createPipelineLayout({ bindGroupLayouts }),
      vertex: { ...state('vertex'), buffers: [{ arrayStride: 16 * attributeCount, attributes }] },
      fragment: { ...state('fragment'), targets: [{ format }] },
    });
    const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
    const texture = device.createTexture({ size: [side, side], format, usage });
    const pass = encoder.beginRenderPass({
      colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }],
    });
    pass.setPipeline(pipeline);
    setGroups(device, pass, reflection, ({ entries }) =>
      createGroup(device, entries, (entry) => drawResource(device, scene, entry)),
    );
    pass.setVertexBuffer(0, upload(device, vertices, GPUBufferUsage.VERTEX));
    pass.draw(vertexCount);
    pass.end();
    encoder.copyTextureToBuffer({ texture }, { buffer: result, bytesPerRow: 16 * side }, [side, side]);
  });
}

/**
 * Every tensor is a range of one buffer.
 * @param {{device: GPUDevice}} context @param {{memory: Uint8Array, steps: any[]}} job
 */
export const chain = ({ device }, { memory, steps }) =>
  resultOf(device, memory.length, (encoder, result) => {
    const buffer = upload(device, memory, GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC);
    const pass = encoder.beginComputePass();
    for (const { code, reflection, ranges, push, groups } of steps) {
      const module = device.createShaderModule({ code });
      pass.setPipeline(createPipeline(device, module, reflection, reflection.entryPoints, {}));
      const resourceOf = (entry) =>
        entry.source.role === 'push-constants'
          ? bufferFor(device, entry, push)
          : { buffer, ...ranges[entry.source.binding] };
      setGroups(device, pass, reflection, ({ entries }) => createGroup(device, entries, resourceOf));
      pass.dispatchWorkgroups(...groups);
    }
    pass.end();
    encoder.copyBufferToBuffer(buffer, 0, result, 0, memory.length);
  });
