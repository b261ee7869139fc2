// Decides what both APIs are given: a plan holds the resources of one entry point and their contents in each round.
//
// A resource has a `key`, and any of: a Vulkan slot and `descriptor` type, an `attachment` role, an `image` shape,
// `sampling` needs, and a `layout` that lists its fields. Those marked `isOutput` are read back and compared.
import { addHeaps } from './heaps.mjs';
import { layoutOf } from './layout.mjs';
import { formatNamed, viewOf } from './numbers.mjs';
import { Random } from './random.mjs';
import { imageShape, leastBindingSize, resourcesOf, TARGET_SIZE, texelLayout } from './resources.mjs';
import { fill, samplerState, texels } from './values.mjs';
import { NotJudged } from './verdicts.mjs';

export const LOOP_FLAG = 'loop flag';

const MAX_ATTRIBUTES = 16;
const MAX_PUSH_BYTES = 128;
const PROBED_VERTICES = 8;
// A vertex's record starts with its position and eight clip distances.
const PROBE_BUILTINS = { Position: 0, ClipDistance: 4 };
const PROBE_BUILTIN_WORDS = 12;

// The viewport is this many times the target, about its centre, so that no triangle is clipped: lavapipe's clipper
// makes linear interpolation NaN.
const VIEWPORT_SCALE = 4;
const VIEWPORT = [
  ...TARGET_SIZE.slice(0, 2).map((length) => (length * (1 - VIEWPORT_SCALE)) / 2),
  ...TARGET_SIZE.slice(0, 2).map((length) => length * VIEWPORT_SCALE),
];

// The target spans -64 to 64, so corners are on sixteenths of a pixel, which every rasterizer holds exactly. Unequal w
// tells perspective from linear interpolation.
const inClipSpace = (corners) =>
  corners.map(([x, y, z, w]) => [(x * w) / (64 * VIEWPORT_SCALE), (y * w) / (64 * VIEWPORT_SCALE), z * w, w]);
const COVERING_TRIANGLE = inClipSpace([
  [-71, -77, 0.2, 1],
  [231, -69, 0.5, 1.5],
  [-77, 225, 0.8, 0.75],
]);
// Its edges cut pixels, so that some samples are not covered.
const CUTTING_TRIANGLE = inClipSpace([
  [-77, -45, 0.2, 1],
  [115, -71, 0.5, 1.5],
  [-37, 109, 0.8, 0.75],
]);

// Three points that overlap. At any whole size, no edge meets a pixel's centre.
const POINTS = inClipSpace([
  [-27, 21, 0.2, 1],
  [35, -13, 0.5, 1.5],
  [3, -45, 0.8, 0.75],
]);

function locationsOf(leaves) {
  const located = leaves.filter((leaf) => leaf.location !== undefined);
  return [...new Map(located.map(({ location, type }) => [location, { location, scalar: type.scalar }])).values()];
}

function dispatchOf({ workgroupSize, usesAtomics }) {
  if (!workgroupSize?.every((length) => length > 0)) throw new NotJudged('the workgroup size is not known');
  // Workgroups run in any order, so atomics repeat only within one.
  const groups = usesAtomics
    ? [1, 1, 1]
    : [Math.max(2, Math.ceil(8 / workgroupSize[0])), workgroupSize[1] > 1 ? 2 : 1, 1];
  return { groups, invocations: groups.map((count, axis) => count * workgroupSize[axis]) };
}

// Returns the binding, in set 0.
function addHarnessBuffer(plan, key, layout) {
  const binding = 1 + Math.max(-1, ...plan.resources.map((resource) => resource.binding));
  plan.resources.push({
    key,
    set: 0,
    binding,
    element: 0,
    descriptor: 'storage buffer',
    isOutput: true,
    isCleared: true,
    layout,
  });
  return binding;
}

function planVertex(plan, { inputs, outputs }) {
  const attributes = locationsOf(inputs),
    locations = locationsOf(outputs).map(({ location }) => location);
  let location = 0;
  while (attributes.some((attribute) => attribute.location === location)) location++;
  const leaves = outputs.flatMap((leaf) => {
    if (!leaf.builtin)
      return { ...leaf, word: PROBE_BUILTIN_WORDS + 4 * locations.indexOf(leaf.location) + leaf.component };
    if (!(leaf.builtin in PROBE_BUILTINS)) return [];
    const word = PROBE_BUILTINS[leaf.builtin];
    if (leaf.builtin === 'Position') return { ...leaf, word };
    return Array.from({ length: leaf.type.count }, (_, index) => ({
      ...leaf,
      type: leaf.type.element,
      path: [...leaf.path, index],
      word: word + index,
    }));
  });
  const words = PROBE_BUILTIN_WORDS + 4 * locations.length;
  const fields = Array.from({ length: PROBED_VERTICES }, (_, vertex) =>
    leaves.flatMap((leaf) =>
      Array.from({ length: leaf.type.count }, (_, index) => ({
        offset: 4 * (vertex * words + leaf.word + index),
        encoding: `${leaf.type.scalar}32`,
        vertex,
        name: ` ${leaf.builtin ?? `location ${leaf.location}`}[${(leaf.word + index) % 4}]`,
      })),
    ),
  ).flat();
  const binding = addHarnessBuffer(plan, 'vertex outputs', { size: 4 * words * PROBED_VERTICES, fields });
  plan.probe = { location, binding, leaves, locations, words };
  plan.attributes = [...attributes, { location, scalar: 'uint' }];
  plan.topology = 'point-list';
  plan.viewIndex = Number(inputs.some(({ builtin }) => builtin === 'ViewIndex'));
}

// The inputs are the vertex stage's, and the outputs the fragment stage's.
function planLinked(plan, { inputs, outputs, topology }) {
  plan.attributes = locationsOf(inputs).sort((a, b) => a.location - b.location);
  if (plan.attributes[0]?.location !== 0) throw new NotJudged('it does not take its position at location 0');
  plan.topology = topology;
  planTargets(plan, outputs);
}

function planFragment(plan, { inputs, outputs }) {
  plan.topology = plan.drawsQuads ? 'point-list' : 'triangle-list';
  plan.varyings = locationsOf(inputs);
  plan.attributes = [{ scalar: 'float' }, ...plan.varyings].map(({ scalar }, location) => ({ location, scalar }));
  planTargets(plan, outputs);
}

function planTargets(plan, outputs) {
  if (outputs.some(({ blendSource }) => blendSource)) throw new NotJudged('the harness does not blend two sources');
  const addTarget = (key, attachment, format, channels, isIncidental) =>
    plan.resources.push({
      key,
      attachment,
      isOutput: true,
      isCleared: true,
      isIncidental,
      image: imageShape(format, '2d', TARGET_SIZE, 1, plan.samples),
      layout: texelLayout(format, TARGET_SIZE[0] * TARGET_SIZE[1] * plan.samples, channels),
    });
  for (const { location, scalar } of locationsOf(outputs)) {
    const channels = outputs
      .filter((leaf) => leaf.location === location)
      .flatMap(({ component, type }) => Array.from({ length: type.count }, (_, index) => component + index));
    // WebGPU wants an output to cover its target's channels.
    const prefix = ['r', 'rg', 'rgba', 'rgba'][Math.max(...channels)];
    // It cannot multisample most 32-bit formats.
    const format = formatNamed(`${prefix}${plan.samples > 1 ? 16 : 32}${scalar}`);
    addTarget(`colour target ${location}`, { role: 'color', index: location }, format, channels);
  }
  // Depth always shows which fragments were discarded, but its variation is the shader's only if it writes it.
  addTarget(
    'depth target',
    { role: 'depth', index: 0 },
    formatNamed('depth32float'),
    [0],
    !outputs.some(({ builtin }) => builtin === 'FragDepth'),
  );
}

function drawOf(plan, round, index, random) {
  const { firstVertex = 0, instance = 0 } = plan.probe || plan.drawsQuads ? round : {};
  const vertexCount = plan.probe ? round.vertexCount : 3;
  const triangle = plan.drawsQuads ? POINTS : plan.samples > 1 ? CUTTING_TRIANGLE : COVERING_TRIANGLE;
  const stride = 16 * plan.attributes.length,
    total = firstVertex + vertexCount;
  const fields = Array.from({ length: (total * stride) / 4 }, (_, word) => ({
    offset: 4 * word,
    encoding: `${plan.attributes[(word >> 2) % plan.attributes.length].scalar}32`,
  }));
  const vertices = fill({ size: total * stride, fields }, round, random),
    view = viewOf(vertices);
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const start = (firstVertex + vertex) * stride;
    // Every third round winds the other way, for FrontFacing.
    const corner = index % 3 === 2 ? 2 - vertex : vertex;
    if (plan.probe) view.setUint32(start + stride - 16, vertex * plan.probe.words, true);
    else triangle[corner].forEach((value, axis) => view.setFloat32(start + 4 * axis, value, true));
  }
  return { vertices, vertexCount, firstVertex, instance };
}

function contentsOf({ isCleared, image, layout }, round, random) {
  if (isCleared) return new Uint8Array(layout.size);
  return image ? texels(image, round, random) : layout && fill(layout, round, random);
}

function roundOf(plan, round, index, seed) {
  const random = new Random(seed, index);
  const samplers = new Map(
    plan.resources
      .filter(({ sampling }) => sampling)
      .map(({ key, sampling }, number) => [key, samplerState(index + number, sampling)]),
  );
  for (const { key, sampling, samplerKey } of plan.resources)
    if (sampling && samplerKey) samplers.set(key, samplers.get(samplerKey));
  return {
    index,
    contents: new Map(plan.resources.map((resource) => [resource.key, contentsOf(resource, round, random)])),
    samplers,
    push: plan.pushLayout && fill(plan.pushLayout, round, random),
    draw: plan.groups ? undefined : drawOf(plan, round, index, random),
  };
}

// `shader` is the entry point's interface, and `entries` are its reflected bind group entries. A fragment
// stage draws to targets with `samples` samples.
export function makePlan(stage, shader, entries, rounds, seed, samples = 1) {
  const { groups, invocations } = stage === 'compute' ? dispatchOf(shader) : { invocations: TARGET_SIZE };
  // Long enough for a drawn integer to index; full-range ones cannot be indices.
  const leastLength = rounds[0].fullRange ? 0 : 64;
  const runtimeLength = (Math.max(leastLength, invocations[0] * invocations[1] * invocations[2]) + 3) & ~3;
  const plan = {
    stage,
    groups,
    runtimeLength,
    samples,
    viewport: VIEWPORT,
    viewIndex: 0,
    drawsQuads: Boolean(shader.drawsQuads) && stage !== 'compute',
    resources: resourcesOf(shader.descriptors, entries, { runtimeLength, invocations }),
  };
  plan.loopFlagBinding = addHarnessBuffer(plan, LOOP_FLAG, { size: 8, fields: [] });
  if (shader.pushType) {
    plan.pushLayout = layoutOf(
      shader.pushType,
      0,
      leastBindingSize(entries.filter(({ source }) => source.role === 'push-constants')),
    );
    if (plan.pushLayout.size > MAX_PUSH_BYTES)
      throw new NotJudged('it is over a limit of the Vulkan drivers', 'push constants');
  }
  if (stage === 'vertex') planVertex(plan, shader);
  if (stage === 'fragment') planFragment(plan, shader);
  if (stage === 'linked') planLinked(plan, shader);
  if (plan.attributes?.some(({ location }) => location >= MAX_ATTRIBUTES))
    throw new NotJudged('it leaves no vertex attribute for the harness');
  addHeaps(plan, entries, seed);
  // A negative index into descriptors can crash the driver.
  const isUnsized = shader.descriptors.some(({ count }) => !count);
  plan.rounds = rounds
    .filter(({ signed }) => !(signed && isUnsized))
    .map((round, index) => roundOf(plan, round, index, seed));
  return plan;
}

// The same inputs, with only the first level of each texture.
export function withoutMipLevels(plan) {
  const resources = plan.resources.map((resource) =>
    resource.image
      ? { ...resource, image: { ...resource.image, levels: resource.image.levels.slice(0, 1) } }
      : resource,
  );
  return { ...plan, resources };
}
