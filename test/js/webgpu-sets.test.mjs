// spirv2wgsl/webgpu: descriptor sets and push constants, as kernels on Dawn see them.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createComputePipeline, createDescriptorSet, createEncoder, storageFormat } from '../../js/src/webgpu/index.js';
import { BUFFER, compute, createDot, createTexture, dispatch, read, readRows, TEXTURE, upload, withDevice, zeros } from './webgpu/dawn.mjs';
import { kernel, project, spirv, translated } from './webgpu/shaders.mjs';

const LINEAR = { magFilter: 'linear', minFilter: 'linear' };
const rounded = (numbers) => numbers.map((number) => Math.round(number * 100) / 100);
const uniform = (device, ...numbers) => upload(device, Float32Array.from(numbers), BUFFER.UNIFORM);
const rolesOf = ({ reflection }) => new Set(reflection.bindGroups.flatMap(({ entries }) => entries.map(({ source }) => source.role)));

const KINDS = spirv('kinds.comp', `
  layout(set = 0, binding = 0) buffer Results { int which; float values[]; };
  layout(set = 0, binding = 1) uniform sampler2D ramp;
  layout(set = 0, binding = 2) uniform sampler2D dots[3];
  layout(set = 1, binding = 0) uniform textureCube sky;
  layout(set = 1, binding = 1) uniform sampler plain;
  layout(set = 1, binding = 2) uniform Scale { float scale; } scales[2];
  layout(set = 3, binding = 0, r32f) readonly uniform imageBuffer texels;
  layout(set = 3, binding = 1, r32f) writeonly uniform image2D image;
  void main() {
    values[0] = textureLod(ramp, vec2(0.5), 0).r;
    values[1] = textureLod(dots[which], vec2(0.5), 0).r;
    values[2] = textureLod(samplerCube(sky, plain), vec3(0, 1, 0), 0).r;
    values[3] = scales[1].scale;
    values[4] = imageLoad(texels, 1).r;
    imageStore(image, ivec2(0), vec4(7));
  }`);

function createKinds(device) {
  const results = upload(device, Int32Array.of(2, 0, 0, 0, 0, 0));
  const image = createTexture(device, 'r32float', [2, 1], undefined, { usage: TEXTURE.STORAGE_BINDING, mipLevelCount: 2 });
  const texels = upload(device, Float32Array.from({ length: 66 }, (_, index) => index));
  const sets = {
    0: {
      0: results,
      1: { texture: createTexture(device, 'r8unorm', [2, 1], Uint8Array.of(0, 255)), sampler: LINEAR },
      2: [{ texture: createDot(device, 51), sampler: {} }, null, { texture: createDot(device, 102).createView(), sampler: device.createSampler() }],
      9: results,
    },
    1: { 0: createTexture(device, 'r8unorm', [1, 1, 6], Uint8Array.of(0, 0, 204, 0, 0, 0)), 1: {}, 2: [uniform(device, 3), uniform(device, 4)] },
    3: { 0: { buffer: texels, offset: 256 }, 1: image },
  };
  return { results, image, sets };
}

test('the same sets serve wherever the bindings have moved', async () => {
  for (const options of [{}, { samplerBindings: '2n', bind: ['3=2:40', '0:1=1:77'], minify: true }]) {
    const shader = translated(KINDS, options);
    await withDevice(shader, async (device) => {
      const { results, image, sets } = createKinds(device);
      dispatch(device, await createComputePipeline(device, shader), sets);
      assert.deepEqual(rounded((await read(device, results)).slice(1)), [0.5, 0.4, 0.8, 4, 65]);
      assert.deepEqual(await readRows(device, image, Float32Array), [[7, 0]]);
    });
  }
});

test('a descriptor that does not fit is named by its Vulkan slot', async () => {
  const shader = translated(KINDS, { bind: ['3=2:40'] });
  await withDevice(shader, async (device) => {
    const pipeline = await createComputePipeline(device, shader), { results, image, sets } = createKinds(device);
    const dot = createDot(device, 0), combined = { texture: dot, sampler: {} };
    const cases = [
      [0, 0, undefined, /uses set 0, binding 0, but the descriptor set has nothing there/],
      [0, 0, dot, /set 0, binding 0 takes a GPUBuffer or \{ buffer, offset, size \}, not GPUTexture/],
      [0, 0, uniform(device, 1, 2), /set 0, binding 0 takes a buffer with the usage STORAGE/],
      [0, 0, { buffer: results, size: 4 }, /takes at least 8 bytes, not 4/],
      [0, 1, dot, /set 0, binding 1 needs a sampler too/],
      [0, 1, results, /set 0, binding 1 takes a GPUTexture or a GPUTextureView, not GPUBuffer/],
      [0, 1, [combined], /takes one descriptor, not an array/],
      [0, 1, { texture: image, sampler: {} }, /cannot do with r32float; translate the shader with --texture 0:1=unfilterable/],
      [1, 0, createTexture(device, 'r8unorm', [1], undefined, { dimension: '1d' }), /set 1, binding 0 takes a texture with the dimension 2d, not 1d/],
      [0, 2, combined, /set 0, binding 2, element 0 is in an array, but the binding has an object/],
      [0, 2, [combined, combined], /uses set 0, binding 2, element 2, but/],
      [1, 1, results, /set 1, binding 1 takes a sampler, not GPUBuffer/],
      [3, 1, dot, /set 3, binding 1 takes a texture with the usage STORAGE_BINDING/],
    ];
    for (const [set, binding, descriptor, message] of cases) {
      assert.throws(() => dispatch(device, pipeline, { ...sets, [set]: { ...sets[set], [binding]: descriptor } }), message);
    }
    assert.throws(() => dispatch(device, pipeline, { 0: sets[0], 1: sets[1] }), /uses set 3, binding 0, but no descriptor set 3 is set/);
    assert.throws(() => createDescriptorSet({ ramp: dot }), /keys are binding numbers, not ramp/);
  });
});

test('one sampler and one depth texture become all the variants that the shader needs', async () => {
  const shader = kernel(`
    layout(binding = 0) buffer Results { float values[]; };
    layout(binding = 1) uniform texture2D depth;
    layout(binding = 2) uniform texture2D ramp;
    layout(binding = 3) uniform sampler any;
    void main() {
      values[0] = textureLod(sampler2DShadow(depth, any), vec3(0.5, 0.5, 0.5), 0);
      values[1] = textureLod(sampler2D(depth, any), vec2(0.6), 0).r;
      values[2] = textureLod(sampler2D(ramp, any), vec2(0.5), 0).r;
      values[3] = textureGrad(sampler2D(depth, any), vec2(0.4), vec2(0), vec2(0)).r;
    }`);
  assert.deepEqual([...rolesOf(shader)].sort(), ['buffer', 'comparison-sampler', 'float-view', 'non-filtering-sampler', 'sampler', 'texture']);
  await withDevice(shader, async (device) => {
    const pipeline = await createComputePipeline(device, shader), results = zeros(device, 4);
    const run = (sampler) => dispatch(device, pipeline, [{
      0: results, 1: createTexture(device, 'depth16unorm', [2, 1], Uint16Array.of(13107, 52428)),
      2: createTexture(device, 'r8unorm', [2, 1], Uint8Array.of(0, 255)), 3: sampler,
    }]);
    run({ ...LINEAR, compare: 'less' });
    assert.deepEqual(rounded(await read(device, results)), [0.5, 0.8, 0.5, 0.2]);
    assert.throws(() => run(LINEAR), /set 0, binding 3 compares, so its sampler needs a compare function/);
    assert.throws(() => run(device.createSampler()), /takes the descriptor of a sampler, not a GPUSampler/);
  });
});

test('layers, filtering in the shader, depth with stencil, and a format that stands in', async () => {
  const shader = kernel(`
    #extension GL_EXT_nonuniform_qualifier : require
    layout(binding = 0) buffer Results { int which; float values[]; };
    layout(binding = 1) uniform sampler2D dots[];
    layout(binding = 2) uniform sampler2D heights;
    layout(binding = 3) uniform sampler2D depth;
    layout(binding = 4, r8) writeonly uniform image2D image;
    void main() {
      values[0] = textureLod(dots[which], vec2(0.5), 0).r;
      values[1] = textureLod(heights, vec2(0.5), 0).r;
      values[2] = texelFetch(depth, ivec2(0), 0).r;
      imageStore(image, ivec2(0), vec4(0.2));
    }`, { texture: ['0:1=layers', '0:2=linear'], target: 'core' });
  await withDevice(shader, async (device) => {
    const pipeline = await createComputePipeline(device, shader), results = upload(device, Int32Array.of(1, 0, 0, 0));
    const storage = (format) => createTexture(device, format, [1, 1], undefined, { usage: TEXTURE.STORAGE_BINDING });
    const depth = device.createTexture({ format: 'depth24plus-stencil8', size: [1, 1], usage: TEXTURE.RENDER_ATTACHMENT | TEXTURE.TEXTURE_BINDING });
    const encoder = createEncoder(device);
    encoder.beginRenderPass({
      colorAttachments: [],
      depthStencilAttachment: { view: depth, depthClearValue: 0.25, depthLoadOp: 'clear', depthStoreOp: 'store', stencilReadOnly: true },
    }).end();
    encoder.submit();
    const set = {
      0: results,
      1: { texture: createTexture(device, 'r8unorm', [1, 1, 2], Uint8Array.of(0, 102)), sampler: {} },
      2: { texture: createTexture(device, 'r32float', [2, 1], Float32Array.of(10, 20)), sampler: {} },
      3: { texture: depth, sampler: {} },
      4: storage(storageFormat(shader, { set: 0, binding: 4 })),
    };
    dispatch(device, pipeline, [set]);
    assert.deepEqual(rounded((await read(device, results)).slice(1)), [0.4, 15, 0.25]);
    assert.equal((await readRows(device, set[4]))[0][0], 51);
    assert.throws(() => dispatch(device, pipeline, [{ ...set, 1: [set[1]] }]), /one texture with a layer for each/);
    assert.throws(() => dispatch(device, pipeline, [{ ...set, 2: { ...set[2], sampler: LINEAR } }]), /its filters must be nearest/);
    assert.throws(() => dispatch(device, pipeline, [{ ...set, 4: storage('r32float') }]), /rgba8unorm, which stands in for r8unorm, not r32float/);
  });
});

function countCalls(device, method) {
  const calls = { count: 0 }, original = device[method].bind(device);
  Object.defineProperty(device, method, { value: (descriptor) => (calls.count++, original(descriptor)) });
  return calls;
}

const number = (set, binding = 0) => `layout(set = ${set}, binding = ${binding}) uniform N${set}_${binding} { float n${set}_${binding}; };`;
const PUSHED = 'layout(set = 0, binding = 0) buffer Results { float values[]; }; layout(push_constant) uniform Push { int at; };';

test('a project shares layouts and bind groups, with merged sets and dynamic offsets', async () => {
  const game = project({
    sets: { extra: { 0: { dynamic: true } }, last: { 1: { dynamic: true } } },
    pipelines: {
      wide: { sets: ['results', 'number', 'number', 'extra', 'last'], stages: [spirv('wide.comp', `
        ${PUSHED} ${number(1)} ${number(2)} ${number(3)} ${number(4)} layout(set = 4, binding = 1) uniform Pair { float n; } pair[2];
        void main() { values[at] = n1_0 + n2_0 + n3_0 + n4_0 + pair[0].n + pair[1].n; }`)] },
      narrow: { sets: ['results', 'number', 'number'], stages: [spirv('narrow.comp', `
        ${PUSHED} ${number(1)}
        void main() { values[at] = -n1_0; }`)] },
      other: { sets: ['results', 'number'], stages: [spirv('other.comp', `
        ${PUSHED} layout(set = 1, binding = 1) uniform sampler2DShadow shadow; layout(set = 1, binding = 2, r32f) uniform image3D volume;
        layout(set = 1, binding = 3) uniform usampler2DMS samples; layout(set = 1, binding = 4) buffer Spare { float spare; };
        void main() { imageStore(volume, ivec3(0), vec4(textureLod(shadow, vec3(0), 0))); spare = texelFetch(samples, ivec2(0), 0).x; }`)] },
    },
  });
  assert.equal(game.pipelines.wide.reflection.bindGroups[3].layout, 'extra+last+push-constants');
  await withDevice(game, async (device) => {
    const layouts = countCalls(device, 'createBindGroupLayout'), groups = countCalls(device, 'createBindGroup');
    const [wide, narrow, other] = await Promise.all(Object.values(game.pipelines).map((shader) => createComputePipeline(device, shader)));
    assert.equal(layouts.count, 4);
    const results = zeros(device, 3), ranges = (first, second) => uniform(device, first, ...new Array(63).fill(0), second);
    const sets = [
      { 0: results }, { 0: uniform(device, 1) }, { 0: uniform(device, 2) }, { 0: ranges(10, 20) },
      { 0: uniform(device, 100), 1: [ranges(1000, 2000), ranges(10000, 20000)] },
    ].map(createDescriptorSet);
    const frame = () => compute(device, wide, (pass) => {
      sets.forEach((set, index) => pass.setDescriptorSet(index, set));
      pass.setDescriptorSet(3, sets[3], { 0: 256 });
      pass.setPushConstants({ at: 0 });
      pass.dispatchWorkgroups(1);
      pass.setDescriptorSet(3, sets[3]);
      pass.setDescriptorSet(4, sets[4], { 1: [0, 256] });
      pass.setPushConstants({ at: 1 });
      pass.dispatchWorkgroups(1);
      pass.setPushConstants({ at: 2 });
      pass.setPipeline(narrow);
      // Left over from some other pipeline, and of another layout.
      pass.setDescriptorSet(2, { 0: createDot(device, 0) });
      pass.dispatchWorkgroupsIndirect(upload(device, Uint32Array.of(1, 1, 1), BUFFER.INDIRECT), 0);
    });
    frame();
    assert.deepEqual(await read(device, results), [11123, 21113, -1]);
    assert.equal(groups.count, 6);
    frame();
    assert.equal(groups.count, 6);
    assert.throws(() => dispatch(device, other, sets.slice(0, 2), (pass) => pass.setPushConstants({ at: 0 })), /uses set 1, binding 1, but/);
  });
});

test('outside a project, the pipeline says which buffers are dynamic', async () => {
  const shader = kernel(`\n layout(set = 1, binding = 2) buffer Results { uint values[]; }; void main() { values[0] = values.length(); }`);
  await withDevice(shader, async (device) => {
    const buffer = zeros(device, 70), pipeline = await createComputePipeline(device, shader, { dynamic: { 1: [2] } });
    const run = (which, descriptor, offsets) => dispatch(device, which, [], (pass) => pass.setDescriptorSet(1, { 2: descriptor }, offsets));
    run(pipeline, { buffer, size: 12 }, { 2: 256 });
    assert.equal((await read(device, buffer, Uint32Array))[64], 3);
    assert.throws(() => run(pipeline, buffer), /is dynamic, so it takes \{ buffer, size \}/);
    assert.throws(() => run(pipeline, buffer, [256]), /dynamic offsets go by binding/);
    const fixed = await createComputePipeline(device, shader);
    assert.throws(() => run(fixed, buffer, { 2: 256 }), /set 1, binding 2 is not dynamic: .* dynamic: \{ 1: \[2\] \}/);
  });
});

const STORE = spirv('store.comp', `
  struct Pair { uint at, value; };
  layout(binding = 0) buffer Results { uint values[]; };
  layout(push_constant) uniform Push { Pair pair; uint added; };
  void main() { values[pair.at] = pair.value + added; }`);

for (const pushConstants of ['uniform', 'storage', 'immediate']) {
  test(`each of thousands of dispatches has its own push constants: ${pushConstants}`, async () => {
    const shader = translated(STORE, { pushConstants, storageAccess: 'read-write' }), count = 1100;
    await withDevice(shader, async (device) => {
      const pipeline = await createComputePipeline(device, shader), results = zeros(device, 3 * count);
      const set = createDescriptorSet({ 0: results }), buffers = countCalls(device, 'createBuffer');
      function record(part) {
        const encoder = createEncoder(device), pass = encoder.beginComputePass();
        pass.setPipeline(pipeline);
        pass.setDescriptorSet(0, set);
        assert.throws(() => pass.dispatchWorkgroups(1), /call setPushConstants/);
        for (let at = part * count; at < (part + 1) * count; at++) {
          // Bytes replace a part, and leave `added` as it was.
          if (at % 2) pass.setPushConstants(Uint32Array.of(at, 3 * at));
          else pass.setPushConstants({ pair: { at, value: 3 * at }, added: 5 });
          if (at % count === 0) assert.throws(() => pass.setPushConstants({ pair: { at: 0, value: 0 }, added: -1 }), /Push\.added is u32/);
          pass.dispatchWorkgroups(1);
        }
        pass.end();
        return encoder;
      }
      // The first is still open while the others use and reuse their memory.
      const first = record(0);
      record(1).submit();
      const made = buffers.count;
      record(2).submit();
      first.submit();
      assert.equal(buffers.count, made);
      assert.deepEqual(await read(device, results, Uint32Array), Array.from({ length: 3 * count }, (_, at) => 3 * at + 5));
    });
  });
}
