// Draws with the shaders of vkQuake's world and of its models, on Vulkan and on WebGPU.
import { formatNamed } from '../differential/lib/numbers.mjs';
import { Random } from '../differential/lib/random.mjs';
import { differenceOf, floats, joined, times, words } from './values.mjs';

const SIDE = 32;
const VERTICES = 24;
const random = new Random(1);
const reals = (count, low, high) => times(count, () => random.real(low, high));

// In perspective, and symmetric in nothing, so that a transposed matrix or an upturned picture shows.
const VIEW = floats([1.3, 0.1, 0, 0.05], [-0.2, 1.4, 0, 0.1], [0.1, 0, 0.2, 0.3], [0.05, -0.1, 0.6, 1.2]);
const FOG = floats(0.3, 0.5, 0.7, 0.4);

const texture = (set, filter, mode) => ({
  set,
  binding: 0,
  descriptor: 'combined image sampler',
  side: 8,
  bytes: Uint8Array.from(times(8 * 8 * 4, (index) => random.integer(index % 4 === 3 ? 128 : 0, 255))),
  sampler: {
    magFilter: filter,
    minFilter: filter,
    mipmapFilter: 'nearest',
    addressModeU: mode,
    addressModeV: mode,
    addressModeW: mode,
  },
});

// Each of `ranges` bounds one attribute.
const mesh = (...ranges) => ({
  side: SIDE,
  attributeCount: ranges.length,
  vertexCount: VERTICES,
  vertices: floats(...times(VERTICES, () => ranges.flatMap((range) => reals(4, ...range)))),
});

// Three rows of a transform near the identity, and the view's origin.
const instance = () => reals(16, -0.2, 0.2).map((value, index) => value + (index % 5 === 0));

const world = (constants, instanceBase) => ({
  ...mesh([-1, 1], [-1, 2], [0, 1]),
  constants,
  push: joined(VIEW, FOG, floats(0.75), words(instanceBase)),
  resources: [
    texture(0, 'linear', 'repeat'),
    texture(1, 'linear', 'clamp-to-edge'),
    texture(2, 'nearest', 'mirror-repeat'),
    { set: 4, binding: 0, descriptor: 'storage buffer', bytes: words(times(VERTICES, (index) => index % 3)) },
    { set: 4, binding: 1, descriptor: 'storage buffer', bytes: floats(...times(4, instance)) },
  ],
});

function alias(flags) {
  const scale = 2.4 / 255;
  const model = floats([scale, 0.001, 0, 0], [0, scale, 0.001, 0], [0, 0, scale, 0], [-1.2, -1.3, -1.2, 1]);
  const ubo = joined(model, floats(0.6, -0.48, 0.64, 0.2), floats(0.5, 0.4, 0.3, 0.8), words(flags, 0, 0, 0));
  return {
    ...mesh([-1, 2], [0, 1], [-1, 1], [0, 1], [-1, 1]),
    constants: [],
    push: joined(VIEW, FOG),
    resources: [
      texture(0, 'linear', 'repeat'),
      texture(1, 'nearest', 'clamp-to-edge'),
      { set: 2, binding: 0, descriptor: 'uniform buffer', bytes: ubo },
    ],
  };
}

function planOf({ side, attributeCount, vertices, vertexCount, resources, push }) {
  const image = (format, side) => {
    const size = [side, side, 1];
    return { format: formatNamed(format), view: '2d', size, levels: [{ offset: 0, extent: size }], samples: 1 };
  };
  const inputs = resources.map((resource, key) => ({
    ...resource,
    key,
    element: 0,
    ...(resource.side ? { image: image('rgba8unorm', resource.side) } : { layout: true }),
  }));
  const all = [
    ...inputs,
    {
      key: 'target',
      attachment: { role: 'color', index: 0 },
      image: image('rgba32float', side),
      bytes: new Uint8Array(16 * side * side),
      isOutput: true,
    },
  ];
  return {
    resources: all,
    attributes: times(attributeCount, (location) => ({ location, scalar: 'float' })),
    size: [side, side],
    viewport: [0, side, side, -side], // the runner turns it over, which gives Vulkan's own orientation
    samples: 1,
    topology: 'triangle-list',
    rounds: [
      {
        contents: new Map(all.map(({ key, bytes }) => [key, bytes])),
        samplers: new Map(inputs.filter(({ sampler }) => sampler).map(({ key, sampler }) => [key, sampler])),
        push,
        draw: { vertices, vertexCount, firstVertex: 0, instance: 0 },
      },
    ],
  };
}

const comparison = (title, name, scene) => ({
  title,
  pipelines: [name],
  job: ([{ code, reflection }]) => ({ kind: 'draw', code, reflection, scene }),
  async judge(vulkan, [{ modules }], bytes) {
    const stages = ['vertex', 'fragment'].map((stage, index) => ({ stage, code: modules[index], name: 'main' }));
    const constants = scene.constants.map((word, id) => ({ id, word }));
    const [outputs] = await vulkan.run(planOf(scene), stages, constants);
    return differenceOf(outputs.get('target'), bytes, true);
  },
});

export const vkquake = {
  name: 'vkquake',
  submits: true,
  comparisons: [
    comparison('a draw of the world, with every effect and moved models', 'world', world([1, 1, 1, 1, 1], 2)),
    comparison('a draw of the world, blended only', 'world', world([0, 0, 1, 0, 0], 0)),
    comparison('a draw of a shaded alias model with fullbrights', 'alias', alias(1)),
    comparison('a draw of an unshaded alias model with an alpha test', 'alias_alphatest', alias(2)),
  ],
};
