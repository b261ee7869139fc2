// The host's side of a translation: WebGPU, addressed by Vulkan's sets, bindings and constant ids.
export { createBuffer, pack, storageFormat, unpack } from './buffers.js';
export { createDescriptorSet } from './descriptors.js';
export { requestDevice } from './device.js';
export { createBundleEncoder, createEncoder } from './encoder.js';
export { ShaderError } from './errors.js';
export { createHeap } from './heap.js';
export { createImageBuffer } from './image-buffer.js';
export { createComputePipeline, createRenderPipeline } from './pipelines.js';
