// Runs a plan on a Vulkan driver, by spelling it out as steps for native/runner.c.
import { withTaggedAddresses } from './heaps.mjs';
import { ENCODINGS, formatNamed } from './numbers.mjs';
import { TARGET_SIZE } from './resources.mjs';
import { decodeBlobs, encodeValues, Server } from './server.mjs';
import { driverEnvironment, nativeProgram, nativeShader } from './tools.mjs';

const numbered = (...names) => Object.fromEntries(names.map((name, index) => [name, index]));

const STEPS = numbered(
  'shader',
  'constant',
  'binding',
  'attribute',
  'attachment',
  'computePipeline',
  'graphicsPipeline',
  'buffer',
  'image',
  'sampler',
  'describe',
  'attach',
  'readBack',
  'push',
  'dispatch',
  'draw',
  'copySamples',
  'heap',
);
const ROLES = numbered('color', 'depth', 'input');

// Vulkan's own enumerations and flags.
const STAGES = { vertex: 0x1, fragment: 0x10, compute: 0x20 };
const DESCRIPTOR_TYPES = numbered(
  'sampler',
  'combined image sampler',
  'sampled image',
  'storage image',
  'uniform texel buffer',
  'storage texel buffer',
  'uniform buffer',
  'storage buffer',
  'dynamic uniform buffer',
  'dynamic storage buffer',
  'input attachment',
);
const VIEW_TYPES = numbered('1d', '2d', '3d', 'cube', '1d-array', '2d-array', 'cube-array');
const TOPOLOGIES = numbered('point-list', 'line-list', 'line-strip', 'triangle-list', 'triangle-strip');
const FILTERS = numbered('nearest', 'linear');
const ADDRESS_MODES = numbered('repeat', 'mirror-repeat', 'clamp-to-edge');
const COMPARISONS = { less: 1, greater: 4 };
const USAGES = {
  'uniform texel buffer': 0x4,
  'storage texel buffer': 0x8,
  'uniform buffer': 0x10,
  'storage buffer': 0x20,
  vertices: 0x80,
  'combined image sampler': 0x4,
  'sampled image': 0x4,
  'storage image': 0x8,
  color: 0x10,
  depth: 0x20,
  'input attachment': 0x80,
};

function* pipelineSteps(plan, stages, constants) {
  for (const { stage, code, name } of stages) yield [STEPS.shader, STAGES[stage], code, name];
  for (const { id, word } of constants) yield [STEPS.constant, id, word];
  for (const { set, binding, element, descriptor, attachment, image } of plan.resources) {
    if (element === 0) {
      const count = plan.resources.filter((other) => other.set === set && other.binding === binding).length;
      yield [STEPS.binding, set, binding, DESCRIPTOR_TYPES[descriptor], count];
    }
    if (attachment)
      yield [STEPS.attachment, ROLES[attachment.role], attachment.index, image.format.vulkan, image.samples];
  }
  for (const { location, scalar } of plan.attributes ?? [])
    yield [STEPS.attribute, location, formatNamed(`rgba32${scalar}`).vulkan];
  const viewMask = plan.viewIndex ? 1 << plan.viewIndex : 0;
  const viewport = new Uint8Array(Float32Array.from(plan.viewport).buffer);
  const topology = TOPOLOGIES[plan.topology];
  if (plan.groups) yield [STEPS.computePipeline];
  else
    yield [STEPS.graphicsPipeline, ...(plan.size ?? TARGET_SIZE).slice(0, 2), viewMask, plan.samples, topology, viewport];
}

function imageStep({ format, view, size, levels, samples }, contents, usage) {
  const imageType = view.startsWith('cube') ? VIEW_TYPES['2d'] : VIEW_TYPES[view.slice(0, 2)];
  const extents = levels.flatMap(({ offset, extent: [width, height, depth] }) => [
    offset,
    width,
    height,
    view === '3d' ? depth : 1,
  ]);
  return [
    STEPS.image,
    contents,
    usage,
    format.vulkan,
    imageType,
    VIEW_TYPES[view],
    samples,
    view === '3d' ? 1 : size[2],
    levels.length,
    ...extents,
  ];
}

// Only a shader can reach the samples of an image. A target is cleared and later read; any other is written.
function copySamplesStep({ format }, isOutput) {
  const prefix = { float: '', sint: 'i', uint: 'u' }[ENCODINGS[format.encoding].scalar];
  const flags = [
    `-D${format.encoding.toUpperCase()}`,
    `-DCHANNELS=${format.channels}`,
    `-DVECTOR=${prefix}vec4`,
    isOutput ? `-DSOURCE=${prefix}texture2DMS` : `-DDESTINATION=${prefix}image2DMS`,
    `-DFORMAT=rgba16${prefix === 'u' ? 'ui' : prefix || 'f'}`,
  ];
  return [STEPS.copySamples, Number(Boolean(isOutput)), nativeShader('samples.comp', flags)];
}

function samplerStep({ magFilter, mipmapFilter, addressModeU, addressModeV, addressModeW, compare }) {
  const modes = [addressModeU, addressModeV, addressModeW].map((mode) => ADDRESS_MODES[mode]);
  return [STEPS.sampler, FILTERS[magFilter], FILTERS[mipmapFilter], ...modes, COMPARISONS[compare] ?? 0];
}

function* roundSteps(plan, { contents, samplers, push, draw }) {
  for (const {
    key,
    set,
    binding,
    element,
    descriptor,
    attachment,
    image,
    layout,
    texelFormat,
    isOutput,
    isHeap,
  } of plan.resources) {
    if (isHeap) {
      yield [STEPS.heap, contents.get(key)];
      continue;
    }
    const usage = USAGES[descriptor ?? attachment.role];
    const copyUsage = image?.samples > 1 ? USAGES[isOutput ? 'sampled image' : 'storage image'] : 0;
    if (image) yield imageStep(image, contents.get(key), usage | copyUsage);
    else if (layout) yield [STEPS.buffer, contents.get(key), usage, texelFormat?.vulkan ?? 0];
    if (copyUsage) yield copySamplesStep(image, isOutput);
    if (samplers.has(key)) yield samplerStep(samplers.get(key));
    if (descriptor) yield [STEPS.describe, set, binding, element, DESCRIPTOR_TYPES[descriptor]];
    if (attachment) yield [STEPS.attach];
    if (isOutput) yield [STEPS.readBack];
  }
  if (push) yield [STEPS.push, push];
  if (draw)
    yield [
      STEPS.buffer,
      draw.vertices,
      USAGES.vertices,
      0,
      STEPS.draw,
      draw.vertexCount,
      draw.firstVertex,
      draw.instance,
    ];
  else yield [STEPS.dispatch, ...plan.groups];
}

export class VulkanDriver {
  constructor(driver, environment) {
    const program = nativeProgram('runner', ['runner.c', 'pipeline.c', 'round.c', 'samples.c', 'heaps.c'], ['vulkan']);
    this.server = new Server(program, [], { ...driverEnvironment(driver), ...environment });
  }

  // Resolves to a map for each round, from an output's key to its bytes.
  async run(plan, stages, constants) {
    const steps = [
      ...pipelineSteps(plan, stages, constants),
      ...plan.rounds.flatMap((round) => [...roundSteps(plan, withTaggedAddresses(plan, round))]),
    ];
    const blobs = decodeBlobs(await this.server.ask(encodeValues(steps.flat())));
    const outputs = plan.resources.filter(({ isOutput }) => isOutput);
    return plan.rounds.map(() => new Map(outputs.map(({ key }) => [key, blobs.shift()])));
  }
}
