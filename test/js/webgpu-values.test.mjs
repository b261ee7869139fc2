// spirv2wgsl/webgpu: packed values, as a shader on Dawn reads and writes them; heaps; images in buffers.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  createBuffer, createComputePipeline, createEncoder, createHeap, createImageBuffer, pack, storageFormat, unpack,
} from '../../js/src/webgpu/index.js';
import { createTexture, dispatch, download, read, readRows, withDevice, zeros } from './webgpu/dawn.mjs';
import { kernel, spirv, translated } from './webgpu/shaders.mjs';

const [FIRST, SECOND] = [{ set: 0, binding: 0 }, { set: 0, binding: 1 }];

const LAYOUTS = spirv('layouts.comp', `
  #extension GL_EXT_shader_explicit_arithmetic_types : require
  #extension GL_EXT_scalar_block_layout : require
  struct Light { vec3 color; bool on; };
  layout(binding = 0, std140) uniform Padded {
    float weights[3]; layout(row_major) mat2x3 turned[2]; mat3 plain; Light lights[2]; bvec2 flags; int self;
  } padded;
  layout(binding = 1, scalar) readonly buffer Tight {
    int8_t tiny; u8vec3 bytes; int16_t small; uint16_t unsigned16; f16vec3 halves; f16mat2 halfMatrix;
    int64_t negative; uint64_t huge; double precise64; vec3 points[];
  } tight;
  layout(binding = 2) writeonly buffer Seen { double values[]; };
  int count = 0;
  void put(float value) { values[count++] = value; }
  void main() {
    put(padded.weights[1]); put(padded.weights[2]); put(padded.turned[1][0].z); put(padded.turned[1][1].x); put(padded.plain[2].y);
    put(padded.lights[1].color.z); put(float(padded.lights[0].on)); put(float(padded.lights[1].on)); put(float(padded.flags.y));
    put(padded.self); put(tight.tiny); put(tight.bytes.z); put(tight.small); put(tight.unsigned16);
    put(tight.halves.x); put(tight.halves.z); put(tight.halfMatrix[1].x);
    put(int(tight.negative >> 32)); put(uint(tight.huge >> 48)); put(uint(tight.huge) & 255); put(float(tight.precise64));
    put(tight.points.length()); put(tight.points[1].y);
  }`);
const layouts = translated(LAYOUTS, { allow: 'doubles', target: 'core' });
const PADDED = {
  weights: [1, 2], turned: [new Float32Array(6), [[3, 4, 5], [6, 7, 8]]], plain: [1, 2, 3, 4, 5, 6, 7, 8, 9],
  lights: [{ color: [0, 0, 0], on: false }, { color: Float32Array.of(9, 10, 11), on: true }], flags: [false, true], self: -12,
};
const TIGHT = {
  tiny: -128, bytes: [1, 2, 255], small: -300, unsigned16: 65535, halves: [-1.5, 0, 65504], halfMatrix: [[1, 2], [0.25, 4]],
  negative: -(2 ** 34), huge: 0xfedc000000000042n, precise64: 0.125, points: [[1, 2, 3], [4, 5, 6], [7, 8, 9]],
};

test('a shader reads what was packed, in every kind of layout, also when minified', async () => {
  for (const shader of [layouts, translated(LAYOUTS, { allow: 'doubles', target: 'core', minify: true })]) {
    await withDevice(shader, async (device) => {
      const seen = createBuffer(device, shader, { set: 0, binding: 2 }, { values: new Float64Array(23) });
      const set = { 0: createBuffer(device, shader, FIRST, PADDED), 1: createBuffer(device, shader, SECOND, TIGHT), 2: seen };
      dispatch(device, await createComputePipeline(device, shader), [set]);
      assert.deepEqual(unpack(shader, 'Seen', await download(device, seen)).values,
        [2, 0, 5, 6, 8, 11, 0, 1, 1, -12, -128, 255, -300, 65535, -1.5, 65504, 0.25, -4, 0xfedc, 0x42, 0.125, 3, 5]);
    });
  }
});

test('unpack gives back what pack took, and a typed array may be flat', () => {
  assert.deepEqual(unpack(layouts, SECOND, pack(layouts, SECOND, TIGHT)), { ...TIGHT, negative: -(2n ** 34n) });
  assert.deepEqual(pack(layouts, SECOND, { ...TIGHT, points: Float32Array.from(TIGHT.points.flat()) }), pack(layouts, SECOND, TIGHT));
  const { turned, self } = unpack(layouts.reflection, FIRST, pack(layouts.reflection, FIRST, PADDED));
  assert.deepEqual([turned[1], self], [PADDED.turned[1], -12]);
  assert.deepEqual([...new Float32Array(pack(layouts, 'Light', { color: [1, 2, 3], on: 0 }))], [1, 2, 3, 0]);
  assert.throws(() => unpack(layouts, 'Light', new Uint8Array(12)), /Light has 16 bytes, but there are only 12/);
});

test('every half keeps its bits, and a tie rounds to the even one', () => {
  const shader = kernel(`
    #extension GL_EXT_shader_explicit_arithmetic_types : require
    layout(binding = 0) buffer Halves { float16_t halves[]; };
    void main() { halves[0] = halves[1]; }`);
  const toBits = (halves) => [...new Uint16Array(pack(shader, FIRST, { halves }))].slice(0, halves.length);
  const bits = Array.from({ length: 0x7c02 }, (_, index) => index);
  const halves = unpack(shader, FIRST, Uint16Array.from(bits)).halves.slice(0, -1);
  assert.deepEqual([halves[1], halves[0x400], halves[0x3c00], halves[0x7bff], halves[0x7c00]], [2 ** -24, 2 ** -14, 1, 65504, Infinity]);
  assert.deepEqual(toBits(halves), bits.slice(0, -1));
  const ties = halves.slice(0, -2).map((half, index) => (half + halves[index + 1]) / 2);
  assert.deepEqual(toBits(ties), ties.map((_, index) => index + (index & 1)));
  assert.deepEqual(toBits([-0, -2, 65519, 65520, NaN, 1 + 2 ** -11 + 2 ** -40]), [0x8000, 0xc000, 0x7bff, 0x7c00, 0x7e00, 0x3c01]);
});

test('a wrong value is named by its path', () => {
  const { weights, ...withoutWeights } = PADDED;
  const cases = [
    [FIRST, withoutWeights, /Padded\.weights has no value/],
    [FIRST, { ...withoutWeights, wieghts: weights }, /Padded has no member wieghts; it has: weights, turned, plain, lights, flags, self$/],
    [FIRST, { ...PADDED, lights: [{ colour: [1, 2, 3], on: 1 }] }, /Padded\.lights\[0\] has no member colour; it has: color, on/],
    [FIRST, { ...PADDED, weights: [1, 2, 3, 4] }, /weights is array<f32, 3>, which cannot hold 4 elements/],
    [FIRST, { ...PADDED, weights: 1 }, /weights is array<f32, 3> and takes an array, not 1/],
    [FIRST, { ...PADDED, weights: ['1'] }, /weights\[0\] takes a number, not "1"/],
    [FIRST, { ...PADDED, turned: [[[1, 2], [3, 4], [5, 6]]] }, /turned\[0\] is mat2x3f and takes 6 numbers, or 2 columns of 3/],
    [FIRST, { ...PADDED, plain: new Float32Array(12) }, /takes 9 numbers, or 3 columns of 3, not an array of 12/],
    [FIRST, { ...PADDED, self: 0.5 }, /Padded\.self takes an integer, not 0.5/],
    [FIRST, null, /Padded takes an object, not null/],
    [SECOND, { ...TIGHT, tiny: 128 }, /Tight\.tiny is i8, which cannot hold 128/],
    [SECOND, { ...TIGHT, huge: -1n }, /huge is u64, which cannot hold -1/],
    [SECOND, { ...TIGHT, huge: 2 ** 60 }, /as a bigint beyond 2\^53/],
    [SECOND, { ...TIGHT, points: new Float32Array(4) }, /points\[1\] is vec3f and takes 3 numbers/],
    ['Lihgt', {}, /no struct is named Lihgt; .*Light/],
    [{ set: 1, binding: 0 }, {}, /no uniform or storage buffer at set 1, binding 0/],
    [{ group: 0, binding: 0 }, {}, /a slot is \{ set, binding \}/],
  ];
  for (const [target, value, message] of cases) assert.throws(() => pack(layouts, target, value), message);
});

test('padding never changes a length that the shader reads', () => {
  const [counting, indexing] = ['items.length()', 'items[0]'].map((expression) =>
    kernel(`\n layout(binding = 0) buffer List { vec4 head; float items[]; }; void main() { head.x = ${expression}; }`));
  const value = { head: [0, 0, 0, 0], items: [1] };
  assert.throws(() => pack(counting, FIRST, value), /binds 32 bytes of List, not 20, .* give it 3 more/);
  assert.equal(pack(counting, FIRST, { ...value, items: [1, 2, 3, 4, 5] }).byteLength, 36);
  assert.equal(pack(indexing, FIRST, value).byteLength, 32);
});

test('of blocks that share a binding, a value gives one', () => {
  const shader = kernel(`
    layout(binding = 0) buffer Floats { float floats[]; };
    layout(binding = 0) buffer Words { uint words[]; };
    void main() { words[0] = uint(floats[1]); }`);
  assert.deepEqual(pack(shader, FIRST, { floats: [1, -2] }), pack(shader, FIRST, { words: [0x3f800000, 0xc0000000] }));
  assert.throws(() => pack(shader, FIRST, { floats: [1], words: [1] }), /share bytes/);
  assert.throws(() => pack(shader, FIRST, {}), /has no value/);
});

test('addresses lead through two heaps, from push constants and from a buffer', async () => {
  const shader = kernel(`
    #extension GL_EXT_buffer_reference : require
    #extension GL_EXT_shader_explicit_arithmetic_types : require
    layout(buffer_reference) buffer Node;
    layout(buffer_reference, std430) buffer Node { Node next; int64_t value; };
    layout(push_constant) uniform List { Node head; };
    layout(binding = 0) uniform Results { Node total; };
    void main() { for (Node node = head; uint64_t(node) != 0; node = node.next) total.value += node.value; }`, { deviceAddresses: '3' });
  await withDevice(shader, async (device) => {
    const low = createHeap(device, { size: 64 }), high = createHeap(device, { index: 2, buffer: zeros(device, 8) });
    low.allocate(Uint8Array.of(1));
    const tail = low.allocate(BigUint64Array.of(0n, 30n)), total = high.allocate(16);
    const head = high.allocate(16);
    high.write(head, BigUint64Array.of(tail, 12n));
    assert.deepEqual([tail, head, high.offsetOf(head)], [0x100000010n, 0x300000010n, 16]);
    const pipeline = await createComputePipeline(device, shader), set = { 0: createBuffer(device, shader, FIRST, { total }) };
    const run = (heaps) => dispatch(device, pipeline, [set], (pass) => {
      pass.setHeaps(heaps);
      pass.setPushConstants({ head });
    });
    run([low, null, high]);
    assert.equal((await read(device, high.buffer, BigUint64Array))[1], 42n);

    assert.throws(() => run([low]), /the shader has heap 1: pass it to setHeaps, or null/);
    assert.throws(() => run([low, high]), /place 1 has heap 2/);
    assert.throws(() => high.allocate(4), /heap 2 has no room for 4 bytes: 32 of 32 are taken/);
    assert.throws(() => high.write(tail, new Uint8Array(4)), /0x100000010 is not in heap 2/);
    assert.throws(() => high.write(head, new Uint8Array(20)), /pass the end of heap 2/);
    assert.throws(() => createHeap(device, { size: 2 ** 31 }), /up to 134217728 on this device/);
    high.reset();
    assert.equal(high.allocate(4), total);
  });
});

test('an image in a buffer takes atomics, between copies from and to a texture', async () => {
  const shader = kernel(`
    layout(local_size_x = 8) in;
    layout(binding = 0, r32ui) uniform uimage2D counts;
    layout(binding = 1, r16ui) readonly uniform uimage3D steps;
    void main() { imageAtomicAdd(counts, imageSize(counts) - 1, imageLoad(steps, ivec3(2, 0, 1)).x); }`,
  { texture: ['0:0=buffer', '0:1=buffer'] });
  await withDevice(shader, async (device) => {
    const texture = createTexture(device, 'r32uint', [3, 2], Uint32Array.of(1, 2, 3, 4, 5, 6));
    const counts = createImageBuffer(device, { format: storageFormat(shader, FIRST), size: [3, 2] });
    const steps = createImageBuffer(device, { format: 'r16uint', size: [3, 1, 2] });
    steps.write(Uint16Array.of(0, 0, 0, 0, 0, 100));
    const pipeline = await createComputePipeline(device, shader), encoder = createEncoder(device);
    counts.copyFromTexture(encoder, texture);
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setDescriptorSet(0, { 0: counts, 1: steps });
    pass.dispatchWorkgroups(1);
    pass.end();
    counts.copyToTexture(encoder.native, texture);
    encoder.submit();
    assert.deepEqual(await readRows(device, texture, Uint32Array), [[1, 2, 3], [4, 5, 806]]);

    assert.throws(() => dispatch(device, pipeline, [{ 0: texture, 1: steps }]), /binding 0 takes the result of createImageBuffer/);
    assert.throws(() => dispatch(device, pipeline, [{ 0: steps, 1: counts }]), /with the format r32uint, not r16uint/);
    assert.throws(() => steps.copyToTexture(encoder, texture), /the image is r16uint, but the texture is r32uint/);
    assert.throws(() => steps.write(new Uint16Array(5)), /12 bytes of texels, not 10/);
    assert.throws(() => createImageBuffer(device, { format: 'depth32float', size: [1] }), /not the format of a storage image/);
    assert.throws(() => createImageBuffer(device, { format: 'r32uint', size: [8192, 8192] }), /binds at most 134217728/);
  });
});
