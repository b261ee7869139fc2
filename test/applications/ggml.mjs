// The end of a language model, as ggml's kernels on ranges of one buffer: quantize, multiply, normalize, softmax.
import { Random } from '../differential/lib/random.mjs';
import { differenceOf, floats, joined, times, words } from './values.mjs';

const COLUMNS = 256;
const ROWS = 128;
const WEIGHTS = ROWS * COLUMNS;
const BLOCKS = WEIGHTS / 32;
const random = new Random(2);

// Writable ranges may not overlap, so each binding that a kernel leaves idle needs one of its own.
const TENSORS = {
  halves: words(times(COLUMNS / 2, () => (random.word() & 0x87ff87ff) | 0x30003000)),
  weights: floats(times(WEIGHTS, () => random.real(-1, 1))),
  input: new Uint8Array(4 * COLUMNS),
  quantized: new Uint8Array(34 * BLOCKS),
  product: new Uint8Array(4 * ROWS),
  normalized: new Uint8Array(4 * ROWS),
  probabilities: new Uint8Array(4 * ROWS),
  idle: words(times(256, () => random.word())),
  idleToo: words(times(256, () => random.word())),
};
const COMPUTED_FLOATS = ['product', 'normalized', 'probabilities'];

// Each size is a multiple of 256, as offsets must be.
const MEMORY = joined(...Object.values(TENSORS));
const RANGES = {};
let end = 0;
for (const [name, { length }] of Object.entries(TENSORS)) {
  RANGES[name] = { offset: end, size: length };
  end += length;
}
const part = (memory, name) => memory.subarray(RANGES[name].offset, RANGES[name].offset + RANGES[name].size);

// A tensor of one row: its extents, then its strides.
const row = (length, stride = length) => [length, 1, 1, 1, 1, stride, stride, stride];
// ggml divides by a multiplier and a shift. These are for a power of two, three times over.
const divisors = (length) => [1, 1, 1, 0x010101 * Math.log2(length)];

const STEPS = [
  {
    name: 'contig_cpy_f16_f32',
    tensors: ['halves', 'input'],
    groups: [1, 1, 1],
    push: words(COLUMNS, Array(29).fill(0)),
  },
  {
    name: 'cpy_f32_q8_0',
    tensors: ['weights', 'quantized'],
    groups: [BLOCKS / 32, 1, 1],
    push: words(WEIGHTS, row(WEIGHTS), row(WEIGHTS, BLOCKS), 0, 0, 0, 0, 0, divisors(WEIGHTS), divisors(WEIGHTS)),
  },
  {
    name: 'mul_mat_vec_q8_0_f32_f32',
    tensors: ['quantized', 'input', 'product', 'idle', 'idleToo'],
    groups: [ROWS, 1, 1],
    push: words(COLUMNS, COLUMNS, COLUMNS, ROWS, WEIGHTS, COLUMNS, ROWS, 0, 0, 1, 1, 1, 1),
  },
  {
    name: 'rms_norm_f32',
    tensors: ['product', 'idle', 'normalized'],
    groups: [1, 1, 1],
    push: joined(words(ROWS, row(ROWS), row(ROWS), row(ROWS), 0), floats(1e-6, 0, 0)),
  },
  {
    name: 'soft_max_f32',
    tensors: ['normalized', 'idle', 'idleToo', 'probabilities'],
    groups: [1, 1, 1],
    push: joined(words(ROWS, 0, ROWS, 1, 1, 1, 1, 0, 0, 0), floats(1, 0, 0, 0), words(1, 1, 0)),
  },
];

// The runner gives each binding a buffer, so the ranges are copied there and back.
async function dispatch(vulkan, memory, { tensors, groups, push }, { modules, options }) {
  const resources = tensors.map((key, binding) => ({
    key,
    set: 0,
    binding,
    element: 0,
    descriptor: 'storage buffer',
    layout: true,
    isOutput: true,
  }));
  const contents = new Map(tensors.map((name) => [name, part(memory, name)]));
  const constants = (options?.constant ?? []).map((text) => {
    const [id, word] = text.split('=').map((value) => Number(JSON.parse(value)));
    return { id, word };
  });
  const plan = { resources, groups, viewport: [], rounds: [{ contents, samplers: new Map(), push }] };
  const [outputs] = await vulkan.run(plan, [{ stage: 'compute', code: modules[0], name: 'main' }], constants);
  for (const [name, bytes] of outputs) part(memory, name).set(bytes);
}

const chain = {
  title: `a chain of ${STEPS.length} kernels on one buffer`,
  pipelines: STEPS.map(({ name }) => name),
  job: (pipelines) => ({
    kind: 'chain',
    memory: MEMORY,
    steps: STEPS.map((step, index) => {
      const { code, reflection } = pipelines[index];
      return { ...step, code, reflection, ranges: step.tensors.map((name) => RANGES[name]) };
    }),
  }),
  async judge(vulkan, pipelines, bytes) {
    const memory = MEMORY.slice();
    for (const [index, step] of STEPS.entries()) await dispatch(vulkan, memory, step, pipelines[index]);
    for (const name of Object.keys(TENSORS)) {
      const difference = differenceOf(part(memory, name), part(bytes, name), COMPUTED_FLOATS.includes(name));
      if (difference) return `${name}: ${difference}`;
    }
  },
};

// With sizes of zero, a kernel's loop need not end, so its dispatch is validated but not submitted.
export const ggml = { name: 'ggml', submits: false, comparisons: [chain] };
