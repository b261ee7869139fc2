// spirv2wgsl/webgpu: devices, specialization constants, errors, and the reflection of version 0.1.0.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { eachMapping, TraceMap } from '@jridgewell/trace-mapping';
import { createBuffer, createComputePipeline, createRenderPipeline, requestDevice, ShaderError } from '../../js/src/webgpu/index.js';
import { findSource } from '../../js/src/webgpu/source-map.js';
import { inRepository, readText, testShaderFile } from './lib/files.mjs';
import { BUFFER, compute, createDot, createTarget, dispatch, read, readRows, render, upload, withDevice, zeros } from './webgpu/dawn.mjs';
import { kernel, link, project, spirv, translate, translated } from './webgpu/shaders.mjs';

const WITH_MAP = { emit: ['wgsl', 'reflection', 'source-map'] };
const request = (shaders, options) => requestDevice(shaders, { gpu: globalThis.keptGpu, ...options });

const SUBGROUPS = spirv('vote.comp', `
  #extension GL_KHR_shader_subgroup_arithmetic : require
  layout(binding = 0) buffer Results { uint sum; };
  void main() { sum = subgroupAdd(7u); }`);
// SwiftShader takes seconds to compile the zeroing of this much memory, so the kernel runs with few rows.
const TILES = spirv('tiles.comp', `
  layout(local_size_x_id = 0, local_size_y = 2) in;
  layout(constant_id = 1) const int ROWS = 10000;
  shared uint tile[ROWS / 2 + 1];
  layout(binding = 0) buffer Results { uint count; };
  void main() { tile[ROWS / 2] = 1; barrier(); atomicAdd(count, tile[ROWS / 2]); }`);
const tiles = translated(TILES, WITH_MAP);

test('one device serves many shaders and projects, and the host', async () => {
  const { pipelines } = project({ pipelines: { vote: { stages: [SUBGROUPS] } } });
  const own = { requiredFeatures: ['float32-filterable'], requiredLimits: { maxComputeWorkgroupStorageSize: 17000, maxTextureArrayLayers: 300 } };
  await withDevice([tiles.reflection, { pipelines }], async (device) => {
    assert.deepEqual([device.limits.maxComputeWorkgroupStorageSize, device.limits.maxTextureArrayLayers], [20016, 300]);
    assert.deepEqual(['subgroups', 'float32-filterable', 'clip-distances'].map((name) => device.features.has(name)), [true, true, false]);
    const results = zeros(device, 1);
    dispatch(device, await createComputePipeline(device, pipelines.vote), [{ 0: results }]);
    assert.deepEqual(await read(device, results, Uint32Array), [7]);
  }, own);
});

test('limits and the workgroup size follow the constants', async () => {
  const constants = { 0: 48, ROWS: 16000 };
  await withDevice({ shader: tiles, constants }, async (device) => {
    assert.equal(device.limits.maxComputeWorkgroupStorageSize, 32016);
    const pipeline = await createComputePipeline(device, tiles, { constants: { ...constants, ROWS: 8 } }), results = zeros(device, 1);
    dispatch(device, pipeline, [{ 0: results }]);
    assert.deepEqual([pipeline.workgroupSize, await read(device, results, Uint32Array)], [[48, 2, 1], [96]]);
    await assert.rejects(createComputePipeline(device, tiles, { constants: { 0: 200 } }),
      /compute stage needs maxComputeInvocationsPerWorkgroup of 400, but the limit is 256/);
  });
  await withDevice({ shader: tiles, constants: { ROWS: 2 } }, async (device) => {
    await createComputePipeline(device, tiles, { constants: { ROWS: 2 } });
    await assert.rejects(createComputePipeline(device, tiles), /maxComputeWorkgroupStorageSize of 20016, but the limit is 16384/);
    await assert.rejects(createComputePipeline(device, translated(SUBGROUPS)), /needs the feature subgroups\nPass the shader/);
  });
});

test('a limit may come from any operations on constants', async () => {
  const shader = kernel(`
    layout(constant_id = 0) const int A = 1;
    layout(constant_id = 1) const uint B = 1;
    layout(constant_id = 2) const bool C = false;
    const int LOGIC = (C && A < 0 ? 100 : 0) + (!C || B >= 9 ? 200 : 0) + (A != 1 == B > 3 ? 400 : 0) + (A <= -7 ? 1 : 0);
    shared vec4 tile[1100 + LOGIC - A / 2 + int(B % 4 + (B << 2) + (B >> 1 ^ 5 | 8)) + (~A & 15) + (-A >> 1)];
    layout(binding = 0) buffer Results { vec4 result; };
    void main() { result = tile[gl_LocalInvocationIndex]; }`);
  for (const [constants, length] of [[{ A: -7, B: 6, C: true }, 1653], [{ A: 9, B: 3 }, 1324]]) {
    await withDevice({ shader, constants }, (device) => assert.equal(device.limits.maxComputeWorkgroupStorageSize, 16 * length));
  }
});

test('an adapter that falls short is told all that it lacks, and for whom', async () => {
  const halves = project({ pipelines: { blur: { stages: [spirv('blur.comp', `
    #extension GL_EXT_shader_explicit_arithmetic_types : require
    layout(binding = 0) buffer Halves { float16_t a, b; };
    void main() { a *= b; }`)] } } });
  const future = { ...translated(SUBGROUPS).reflection, requiredLanguageFeatures: ['time_travel'] };
  await assert.rejects(request([halves, { shader: tiles, constants: { ROWS: 20000 } }, future], { requiredLimits: { maxColours: 3 } }), {
    message: `the WebGPU adapter lacks what is needed:
  the pipeline blur needs the feature shader-f16
  tiles.comp needs maxComputeWorkgroupStorageSize of 40016, but the limit is 32768
  a shader needs the WGSL language feature time_travel
  the host needs maxColours of 3, but there is no such limit
With --target core, a shader needs no feature and no raised limit.`,
  });
  await assert.rejects(requestDevice(tiles), /there is no WebGPU here/);
  await assert.rejects(requestDevice(tiles, { gpu: { requestAdapter: async () => null } }), /no adapter/);
});

test('what is not a translated shader is named', async () => {
  await assert.rejects(request(translate(new Uint8Array(8))), (error) => error instanceof ShaderError && error.diagnostics[0].code === 'invalid-input');
  await assert.rejects(request(tiles.wgsl.slice(0, 5)), /expected a shader with its reflection, not "/);
  await assert.rejects(request({ ...tiles.reflection, version: 2 }), /has version 2/);
  await withDevice(tiles, async (device) => {
    await assert.rejects(createComputePipeline(device, tiles.reflection), /needs the WGSL too/);
    await assert.rejects(createComputePipeline(device, { pipelines: { tiles } }), /pass one of its pipelines: tiles/);
    await assert.rejects(createRenderPipeline(device, tiles), /there is no vertex stage; the shader has: main \(compute\)/);
    assert.throws(() => compute(device, createComputePipeline(device, tiles).catch(() => {})), /the awaited result .* not Promise/);
  });
});

const CONSTANTS = spirv('constants.comp', `
  #extension GL_EXT_shader_explicit_arithmetic_types : require
  layout(constant_id = 1) const bool loop = false;
  layout(constant_id = 2) const int a = 1;
  layout(constant_id = 3) const int64_t wide = 1;
  layout(constant_id = 4) const float far = 1.0 / 0.0;
  layout(constant_id = 5) const int LENGTH = 3;
  layout(constant_id = 6) const uint unread = 3;
  layout(binding = 0) buffer Results { float values[6]; };
  void main() {
    float list[LENGTH];
    for (int i = 0; i < LENGTH; i++) list[i] = values[i] + i;
    values = float[](float(loop), a, int(wide >> 32), int(wide), far, list[LENGTH - 1]);
  }`);

test('constants go by Vulkan id or source name, whatever the WGSL calls them', async () => {
  // glslang takes no id that WGSL would have to change.
  const words = new Uint32Array(Uint8Array.from(CONSTANTS).buffer);
  words[words.findIndex((word, at) => word === 0x40047 && words[at + 2] === 1 && words[at + 3] === 2) + 3] = 70000;
  for (const shader of [translated(words), translated(words, { minify: true })]) {
    await withDevice(shader, async (device) => {
      const run = async (constants) => {
        const results = zeros(device, 6);
        dispatch(device, await createComputePipeline(device, shader, { constants }), [{ 0: results }]);
        return read(device, results);
      };
      assert.deepEqual(await run({}), [0, 1, 0, 1, Infinity, 2]);
      assert.deepEqual(await run({ loop: true, a: -5, wide: (-3n << 32n) + 9n, far: Infinity, LENGTH: 3, unread: 1 }), [1, -5, -3, 9, Infinity, 2]);
      assert.deepEqual(await run({ 1: 1, 70000: 8, 3: 2 ** 33 + 1, 4: 0.5, 65535: 4, 99: 1 }), [1, 8, 2, 1, 0.5, 2]);
      await assert.rejects(run({ lop: true }), /no specialization constant is named lop; the shader has: .*loop/);
      await assert.rejects(run({ LENGTH: 4 }), /LENGTH was frozen at 3; translate the shader with --constant 5=4/);
      await assert.rejects(run({ a: 1.5 }), /the constant a takes an integer, not 1.5/);
      await assert.rejects(run({ loop: 'yes' }), /loop takes a boolean/);
      await assert.rejects(run({ far: NaN }), /far cannot be NaN/);
      await assert.rejects(run({ 1: false, loop: true }), /loop has two values/);
    });
  }
});

test('a constant with two defaults must be set', async () => {
  const stage = (name, value, body) => spirv(name, `\n layout(constant_id = 0) const float level = ${value};\n ${body}`);
  const shader = link([
    stage('a.vert', 1, 'void main() { gl_Position = vec4(level); }'),
    stage('a.frag', 2, 'void main() { gl_FragDepth = level; }'),
  ]);
  const [first] = shader.reflection.overrides;
  assert.equal(first.default, null);
  const depthStencil = { format: 'depth32float', depthWriteEnabled: true, depthCompare: 'less' };
  await withDevice(shader, async (device) => {
    await assert.rejects(createRenderPipeline(device, shader, { depthStencil, vertex: { constants: { level: 1 } } }), /must set them: level \(id 0\)/);
    await createRenderPipeline(device, shader, { depthStencil, vertex: { constants: { level: 1 } }, fragment: null });
    await createRenderPipeline(device, shader, { depthStencil, constants: { level: 1 } });
  });
});

test('each entry point of a module gets its own layout', async () => {
  const shader = translated(readFileSync(testShaderFile('two-layouts.spvasm')));
  const stages = [translated(spirv('dot.vert', '\n void main() { gl_Position = vec4(0, 0, 0, 1); }')), shader];
  await withDevice(stages, async (device) => {
    await assert.rejects(createRenderPipeline(device, stages), /several fragment stages/);
    const descriptors = [upload(device, Float32Array.of(0.2, 0, 0, 0), BUFFER.UNIFORM), createDot(device, 102)];
    for (const [index, { sourceName: entryPoint }] of shader.reflection.entryPoints.entries()) {
      const target = createTarget(device, [1, 1]), fragment = { entryPoint, targets: [{ format: target.format }] };
      render(device, target, await createRenderPipeline(device, stages, { fragment, primitive: { topology: 'point-list' } }), (pass) => {
        pass.setDescriptorSet(0, { 0: descriptors[index] });
        pass.draw(1);
      });
      assert.equal((await readRows(device, target))[0][0], [51, 102][index]);
    }
  });
});

const LINES = spirv('lines.comp', `
  #extension GL_GOOGLE_cpp_style_line_directive : require
  layout(binding = 0) buffer Results { float a, b; };
  #line 40 "lib/my curve.glsl"
  float curve(float x) {
    return sqrt(x) + 1.0;
  }
  #line 7 "lines.comp"
  void main() {
    a = curve(a);
    b = exp2(b);
  }`);

test('what WebGPU cannot compile is reported at its GLSL line', async () => {
  await withDevice([], async (device) => {
    for (const minify of [false, true]) {
      const shader = translated(LINES, { ...WITH_MAP, minify });
      const without = (name, more) => createComputePipeline(device, { ...shader, wgsl: shader.wgsl.replace(name, 'nope'), ...more });
      await assert.rejects(without('sqrt'), { name: 'ShaderError', message: /^lib\/my curve\.glsl:41: error: .*nope/ });
      const { diagnostics: [{ file, line, wgslLine, wgslColumn }] } = await without('exp2').catch((error) => error);
      assert.deepEqual([file, line, shader.wgsl.split('\n')[wgslLine - 1].substr(wgslColumn - 1, 4)], ['lines.comp', 9, 'exp2']);
      await assert.rejects(without('exp2', { sourceMap: undefined }), { message: /^WGSL:\d+:\d+: error: .*nope/ });
    }
  });
});

test('so is what fails only with the values of the constants', async () => {
  const shader = kernel(`
    layout(constant_id = 0) const int divisor = 1;
    layout(binding = 0) buffer Results { int a; };
    void main() {
      a = 12345;
      a += divisor;
    }`, WITH_MAP);
  const damaged = { ...shader, wgsl: shader.wgsl.replace('12345', '1 / divisor') };
  await withDevice(shader, (device) =>
    assert.rejects(createComputePipeline(device, damaged, { constants: { divisor: 0 } }), { message: /^kernel\.comp:5: error: .*1 \/ 0/ }));
});

test('positions agree with a standard consumer of source maps', () => {
  const { sourceMap } = translated(LINES, WITH_MAP);
  const expected = [], found = [];
  eachMapping(new TraceMap(sourceMap), ({ generatedLine, generatedColumn, source, originalLine, originalColumn }) => {
    expected.push(source === null ? undefined : { file: source, line: originalLine, ...(originalColumn && { column: originalColumn + 1 }) });
    found.push(findSource(sourceMap, generatedLine, generatedColumn + 1));
  });
  assert.ok(expected.length >= 3);
  assert.deepEqual(found, expected);
});

test('what version 0.1.0 wrote still runs', async () => {
  const folder = inRepository('test/js/webgpu/0.1.0');
  const shader = { wgsl: readText(folder, 'scale.wgsl'), reflection: JSON.parse(readText(folder, 'scale.json')) };
  await withDevice(shader, async (device) => {
    const pipeline = await createComputePipeline(device, shader, { constants: { 0: 2, bias: 0.5 } });
    const values = createBuffer(device, shader, { set: 0, binding: 2 }, { values: [0, 0, 0, 0, 9] });
    compute(device, pipeline, (pass) => {
      pass.setDescriptorSet(0, { 2: values });
      pass.setDescriptorSet(2, { 1: [255, 0].map((red) => ({ texture: createDot(device, red), sampler: {} })) });
      for (const first of [0, 2]) {
        pass.setPushConstants({ factor: 10 + first, first });
        pass.dispatchWorkgroups(1);
      }
    });
    assert.deepEqual([pipeline.workgroupSize, await read(device, values)], [[2, 1, 1], [10.5, 0.5, 12.5, 0.5, 9]]);
  });
});
