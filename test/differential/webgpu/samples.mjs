// Copies between a buffer and the samples of a texture, which takes a shader. The buffer holds one whole image for
// each sample, as in native/samples.comp.

/** @typedef {{name: string, channels: number, encoding: 'float16' | 'float32' | 'sint16' | 'uint16'}} Format */

const ELEMENTS = { float16: 'f32', float32: 'f32', sint16: 'i32', uint16: 'u32' };

const pipelinesByDevice = new WeakMap();

function pipelineOf(device, code, create) {
  const pipelines = pipelinesByDevice.get(device) ?? new Map();
  pipelinesByDevice.set(device, pipelines);
  if (!pipelines.has(code)) pipelines.set(code, create(device.createShaderModule({ code })));
  return pipelines.get(code);
}

function bind(device, pass, pipeline, resources) {
  const entries = resources.map((resource, binding) => ({ binding, resource }));
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
}

/**
 * @param {GPUDevice} device
 * @param {GPUCommandEncoder} encoder
 * @param {GPUTexture} texture
 * @param {Format} format Of four 16-bit channels.
 * @param {GPUBuffer} buffer
 */
export function writeSamples(device, encoder, texture, { name, encoding }, buffer) {
  const vector = `vec4<${ELEMENTS[encoding]}>`;
  const texel =
    encoding === 'float16'
      ? 'vec4f(unpack2x16float(pair.x), unpack2x16float(pair.y))'
      : `${vector}(pair.xxyy << vec4u(16, 0, 16, 0)) >> vec4u(16)`;
  const code = `@group(0) @binding(0) var<storage> pairs: array<vec2u>;
    @vertex fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
      return vec4f(f32(corner & 1) * 4 - 1, f32(corner & 2) * 2 - 1, 0, 1);
    }
    @fragment fn fill(@builtin(position) at: vec4f, @builtin(sample_index) index: u32) -> @location(0) ${vector} {
      let pair = pairs[(index * ${texture.height} + u32(at.y)) * ${texture.width} + u32(at.x)];
      return ${texel};
    }`;
  const pipeline = pipelineOf(device, code, (module) =>
    device.createRenderPipeline({
      layout: 'auto',
      vertex: { module },
      fragment: { module, targets: [{ format: name }] },
      multisample: { count: texture.sampleCount },
    }),
  );
  const pass = encoder.beginRenderPass({
    colorAttachments: [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }],
  });
  bind(device, pass, pipeline, [{ buffer }]);
  pass.draw(3);
  pass.end();
}

/**
 * @param {GPUDevice} device
 * @param {GPUCommandEncoder} encoder
 * @param {GPUTexture} texture
 * @param {Format} format
 * @param {GPUBuffer} buffer Must hold zeros.
 */
export function readSamples(device, encoder, texture, { channels, encoding }, buffer) {
  const isDepth = encoding === 'float32';
  const bits = encoding === 'float16' ? 'pack2x16float(vec2f(texel[channel], 0))' : '(u32(texel[channel]) & 0xffff)';
  const store = isDepth
    ? 'atomicStore(&words[index], bitcast<u32>(texel))'
    : `atomicOr(&words[index / 2], ${bits} << (index % 2 * 16))`;
  const type = isDepth ? 'texture_depth_multisampled_2d' : `texture_multisampled_2d<${ELEMENTS[encoding]}>`;
  const code = `@group(0) @binding(0) var<storage, read_write> words: array<atomic<u32>>;
    @group(0) @binding(1) var image: ${type};
    @compute @workgroup_size(1) fn main(@builtin(workgroup_id) at: vec3u, @builtin(num_workgroups) size: vec3u) {
      let texel = textureLoad(image, at.xy, at.z);
      for (var channel = 0u; channel < ${channels}; channel++) {
        let index = ((at.z * size.y + at.y) * size.x + at.x) * ${channels} + channel;
        ${store};
      }
    }`;
  const pipeline = pipelineOf(device, code, (module) =>
    device.createComputePipeline({ layout: 'auto', compute: { module } }),
  );
  const pass = encoder.beginComputePass();
  bind(device, pass, pipeline, [{ buffer }, texture.createView()]);
  pass.dispatchWorkgroups(texture.width, texture.height, texture.sampleCount);
  pass.end();
}
