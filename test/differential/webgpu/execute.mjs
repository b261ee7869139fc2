// Executes a job of lib/webgpu.mjs. The same code runs in Node, Deno and a browser.
import { failureOf, lackOf } from './device.mjs';
import { readSamples, writeSamples } from './samples.mjs';
import { concatenate } from './wire.mjs';

const ROW_ALIGNMENT = 256;

function createPipeline(device, job) {
  const { stages, entries, constants, attributes, resources, immediateSize, samples, topology, points } = job;
  const groupCount = 1 + Math.max(-1, ...entries.map(({ group }) => group));
  const bindGroupLayouts = Array.from({ length: groupCount }, (_, index) =>
    device.createBindGroupLayout({ entries: entries.filter(({ group }) => group === index) }),
  );
  const layout = device.createPipelineLayout({ bindGroupLayouts, immediateSize });
  const modules = new Map();
  const state = ({ code, entryPoint, isTranslated }) => {
    if (!modules.has(code)) modules.set(code, device.createShaderModule({ code }));
    return { module: modules.get(code), entryPoint, constants: isTranslated ? constants : {} };
  };
  if (stages.compute)
    return { bindGroupLayouts, pipeline: device.createComputePipeline({ layout, compute: state(stages.compute) }) };
  const stream = {
    stepMode: points?.stepMode,
    arrayStride: 16 * attributes.length,
    attributes: attributes.map(({ location, scalar }, index) => ({
      shaderLocation: location,
      format: `${scalar}32x4`,
      offset: 16 * index,
    })),
  };
  const pipeline = device.createRenderPipeline({
    layout,
    vertex: { ...state(stages.vertex), buffers: [stream] },
    fragment: {
      ...state(stages.fragment),
      targets: colorTargets(resources, ({ image }) => ({ format: image.format.name })),
    },
    primitive: { topology: points?.topology ?? topology },
    multisample: { count: samples },
    depthStencil: { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'always' },
  });
  return { bindGroupLayouts, pipeline };
}

function colorTargets(resources, describe) {
  const targets = [];
  for (const resource of resources)
    if (resource.attachment?.role === 'color') targets[resource.attachment.index] = describe(resource);
  return Array.from(targets, (target) => target ?? null);
}

// The objects of one round, each created when it is first needed.
class Round {
  #objects = new Map();
  #staging = [];

  constructor(device, job, inputs) {
    Object.assign(this, { device, job, inputs, encoder: device.createCommandEncoder() });
  }

  buffer(key, contents = this.inputs.contents.get(key)) {
    if (!this.#objects.has(key)) {
      const { UNIFORM, STORAGE, VERTEX, COPY_SRC, COPY_DST } = GPUBufferUsage;
      // wgpu pads a vertex buffer, which would show in arrayLength.
      const usage = (key === 'vertices' ? VERTEX : UNIFORM | STORAGE) | COPY_SRC | COPY_DST;
      this.#objects.set(key, this.device.createBuffer({ size: contents.length, usage }));
      this.device.queue.writeBuffer(this.#objects.get(key), 0, contents);
    }
    return this.#objects.get(key);
  }

  view(key, usage, dimension = '2d') {
    if (!this.#objects.has(key)) this.#objects.set(key, this.#createTexture(key, usage, dimension));
    return this.#objects.get(key).createView({ dimension });
  }

  #createTexture(key, usage, viewDimension) {
    const { RENDER_ATTACHMENT, TEXTURE_BINDING, COPY_SRC, COPY_DST } = GPUTextureUsage;
    const image = this.job.resources.find((resource) => resource.key === key)?.image;
    if (!image) return this.device.createTexture({ format: 'depth32float', size: [1, 1], usage }); // the probe's target
    const { format, size, levels, samples } = image;
    const texture = this.device.createTexture({
      format: format.name,
      size,
      mipLevelCount: levels.length,
      sampleCount: samples,
      dimension: ['1d', '3d'].includes(viewDimension) ? viewDimension : '2d',
      textureBindingViewDimension: viewDimension,
      usage: usage | (samples > 1 ? RENDER_ATTACHMENT | TEXTURE_BINDING : COPY_SRC | COPY_DST),
    });
    const contents = this.inputs.contents.get(key);
    if (usage === RENDER_ATTACHMENT) return texture;
    if (samples > 1) {
      writeSamples(this.device, this.encoder, texture, format, this.buffer(`${key} samples`, contents));
    } else {
      levels.forEach(({ offset, extent }, mipLevel) =>
        this.device.queue.writeTexture(
          { texture, mipLevel },
          contents,
          { offset, bytesPerRow: extent[0] * format.texelBytes, rowsPerImage: extent[1] },
          extent,
        ),
      );
    }
    return texture;
  }

  bind({ key, buffer, sampler, texture, storageTexture }) {
    if (buffer) return { buffer: this.buffer(key) };
    if (texture) return this.view(key, GPUTextureUsage.TEXTURE_BINDING, texture.viewDimension);
    if (storageTexture) return this.view(key, GPUTextureUsage.STORAGE_BINDING, storageTexture.viewDimension);
    const { compare, ...state } = this.inputs.samplers.get(key);
    if (sampler.type === 'non-filtering') state.magFilter = state.minFilter = state.mipmapFilter = 'nearest';
    return this.device.createSampler(sampler.type === 'comparison' ? { ...state, compare } : state);
  }

  beginDraw() {
    const target = (key) => this.view(key, GPUTextureUsage.RENDER_ATTACHMENT);
    const pass = this.encoder.beginRenderPass({
      colorAttachments: colorTargets(this.job.resources, ({ key }) => ({
        view: target(key),
        loadOp: 'clear',
        storeOp: 'store',
      })),
      depthStencilAttachment: {
        view: target('depth target'),
        depthClearValue: 0,
        depthLoadOp: 'clear',
        depthStoreOp: 'store',
      },
    });
    if (this.job.viewport) pass.setViewport(...this.job.viewport, 0, 1);
    pass.setVertexBuffer(0, this.buffer('vertices', this.inputs.draw.vertices));
    return pass;
  }

  run({ pipeline, bindGroupLayouts }) {
    const {
      job,
      inputs: { draw, contents },
    } = this;
    const bindGroups = bindGroupLayouts.map((layout, index) =>
      this.device.createBindGroup({
        layout,
        entries: job.entries
          .filter(({ group }) => group === index)
          .map((entry) => ({ binding: entry.binding, resource: this.bind(entry) })),
      }),
    );
    const pass = draw ? this.beginDraw() : this.encoder.beginComputePass();
    pass.setPipeline(pipeline);
    bindGroups.forEach((bindGroup, index) => pass.setBindGroup(index, bindGroup));
    if (job.immediateSize) pass.setImmediates(0, contents.get('push-constants').subarray(0, job.immediateSize));
    if (job.points) pass.draw(job.points.vertexCount, draw.vertexCount, 0, draw.firstVertex);
    else if (draw) pass.draw(draw.vertexCount, 1, draw.firstVertex, draw.instance);
    else pass.dispatchWorkgroups(...job.groups);
    pass.end();
    this.readers = job.resources
      .filter(({ isOutput }) => isOutput)
      .map((resource) => [resource.key, this.#copyOut(resource)]);
    this.device.queue.submit([this.encoder.finish()]);
  }

  // Returns the function that reads the copy. What the WGSL does not bind keeps its first contents.
  #copyOut({ key, image }) {
    let object = this.#objects.get(key);
    const contents = this.inputs.contents.get(key);
    if (!object) return () => contents;
    if (image?.samples > 1) {
      const samples = this.buffer(`${key} samples`, contents);
      readSamples(this.device, this.encoder, object, image.format, samples);
      object = samples;
    }
    const isTexture = image?.samples === 1;
    const rowBytes = isTexture ? image.size[0] * image.format.texelBytes : contents.length,
      rows = contents.length / rowBytes;
    const pitch = Math.ceil(rowBytes / ROW_ALIGNMENT) * ROW_ALIGNMENT;
    const buffer = this.device.createBuffer({
      size: rows * pitch,
      usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST,
    });
    this.#staging.push(buffer);
    if (isTexture)
      this.encoder.copyTextureToBuffer(
        { texture: object },
        { buffer, bytesPerRow: pitch, rowsPerImage: image.size[1] },
        image.size,
      );
    else this.encoder.copyBufferToBuffer(object, 0, buffer, 0, rowBytes);
    return async () => {
      await buffer.mapAsync(GPUMapMode.READ);
      const mapped = buffer.getMappedRange();
      return concatenate(Array.from({ length: rows }, (_, row) => new Uint8Array(mapped, row * pitch, rowBytes)));
    };
  }

  async results() {
    return new Map(await Promise.all(this.readers.map(async ([key, read]) => [key, await read()])));
  }

  destroy() {
    for (const object of [...this.#objects.values(), ...this.#staging]) object.destroy();
  }
}

/**
 * @param {GPU} gpu
 * @param {GPUDevice} device
 * @param {object} job
 * @returns {Promise<import('../lib/implementations.mjs').Answer>}
 */
export async function execute(gpu, device, job) {
  const lacking = lackOf(gpu, device, job);
  if (lacking) return { lacking };
  const rounds = job.rounds.map((inputs) => new Round(device, job, inputs));
  const failure = await failureOf(device, () => {
    const pipeline = createPipeline(device, job);
    for (const round of rounds) round.run(pipeline);
  });
  if (failure?.isLost) return failure;
  const answer = failure ?? { results: await Promise.all(rounds.map((round) => round.results())) };
  for (const round of rounds) round.destroy();
  return answer;
}
