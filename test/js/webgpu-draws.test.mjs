// spirv2wgsl/webgpu: render pipelines, draw parameters and points, by the pixels that Dawn draws.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createBundleEncoder, createEncoder, createRenderPipeline } from '../../js/src/webgpu/index.js';
import { BUFFER, createTarget, createTexture, readRows, render, upload, withDevice } from './webgpu/dawn.mjs';
import { link, project, spirv, translated } from './webgpu/shaders.mjs';

const BYTES = { targets: [{ format: 'rgba8uint' }] };
const POINTS = { topology: 'point-list' };
const PASS_ON = spirv('pass.frag', `
  layout(location = 0) flat in uvec4 value;
  layout(location = 0) out uvec4 color;
  void main() { color = value; }`);

test('stages draw alike whether linked, split, apart or in a project', async () => {
  const stages = [spirv('a.vert', `
    layout(constant_id = 0) const uint mark = 0;
    layout(push_constant) uniform Place { float x; } place;
    layout(binding = 0) uniform sampler2D picture;
    layout(location = 3) in uvec2 pair;
    layout(location = 1) in float y;
    layout(location = 0) flat out uvec2 value;
    void main() { gl_Position = vec4(place.x, y, 0, 1); value = uvec2(pair.y + mark, texelFetch(picture, ivec2(1, 0), 0).r * 255 + 0.5); }`),
  spirv('a.frag', `
    layout(constant_id = 0) const uint mark = 0;
    layout(push_constant) uniform Paint { float unused[4]; uint blue; } paint;
    layout(binding = 0) uniform sampler2D picture;
    layout(location = 0) flat in uvec2 value;
    layout(location = 0) out uvec4 color;
    void main() { color = uvec4(value, paint.blue + mark, texture(picture, vec2(0.5)).r * 255 + 0.5); }`)];
  const forms = [
    link(stages), link(stages, { splitStages: true }), link(stages, { pushConstants: 'immediate' }), stages.map((stage) => translated(stage)),
    project({ pipelines: { a: { sets: ['pictures'], stages } } }).pipelines.a,
  ];
  await withDevice(forms, async (device) => {
    const texture = createTexture(device, 'r8unorm', [2, 1], Uint8Array.of(20, 40));
    for (const shader of forms) {
      const options = { constants: { mark: 100 }, fragment: { ...BYTES, constants: { 0: 200 } }, primitive: POINTS };
      const target = createTarget(device, [2, 1], 'rgba8uint');
      render(device, target, await createRenderPipeline(device, shader, options), (pass) => {
        pass.setVertexBuffer(0, upload(device, Uint32Array.of(0, 6, 7), BUFFER.VERTEX));
        pass.setDescriptorSet(0, { 0: { texture, sampler: { magFilter: 'linear', minFilter: 'linear' } } });
        for (const [x, blue] of [[-0.5, 1], [0.5, 2]]) {
          pass.setPushConstants({ x, blue });
          pass.draw(1);
        }
        assert.throws(() => pass.setPushConstants({ x: 0 }), /Place\+Paint\.blue has no value/);
      });
      assert.deepEqual(await readRows(device, target), [[107, 40, 201, 30, 107, 40, 202, 30]]);
    }
    const moved = [translated(stages[0]), translated(stages[1], { pushConstants: 'storage' })];
    await assert.rejects(createRenderPipeline(device, moved, { fragment: BYTES }), /no one layout serves the push-constants and .* --link/);
  });
});

test('each kind of draw fills the draw parameters, also in a bundle', async () => {
  const shader = link([spirv('parameters.vert', `
    #extension GL_EXT_multiview : require
    layout(push_constant) uniform Place { float pixel; };
    layout(location = 0) flat out uvec4 value;
    void main() {
      gl_Position = vec4((pixel + 0.5) / 3 - 1, 0, 0, 1);
      value = uvec4(abs(gl_BaseVertex), gl_BaseInstance, gl_DrawID, gl_ViewIndex);
    }`), PASS_ON]);
  await withDevice(shader, async (device) => {
    const pipeline = await createRenderPipeline(device, shader, { fragment: BYTES, primitive: POINTS });
    const target = createTarget(device, [6, 1], 'rgba8uint'), indirect = upload(device, Uint32Array.of(1, 1, 0, 0, 0), BUFFER.INDIRECT);
    const bundle = createBundleEncoder(device, { colorFormats: [target.format] });
    bundle.setPipeline(pipeline);
    bundle.setPushConstants({ pixel: 4 });
    bundle.draw(1, 1, 11, 12);
    const bundles = [bundle.finish()];
    const frame = () => render(device, target, pipeline, (pass) => {
      const at = (pixel) => (pass.setPushConstants({ pixel }), pass);
      pass.setIndexBuffer(upload(device, Uint32Array.of(9), BUFFER.INDEX), 'uint32');
      at(0).draw(1, 1, 2, 3);
      pass.setDrawParameters({ drawIndex: 6, viewIndex: 1 });
      at(1).drawIndexed(1, 1, 0, -4, 5);
      assert.throws(() => pass.drawIndirect(indirect, 0), /pass drawIndirect \{ baseVertex, baseInstance \}/);
      at(2).drawIndirect(indirect, 0, { baseVertex: 7, drawIndex: 8 });
      at(3).drawIndexedIndirect(indirect, 0, { baseInstance: 9 });
      pass.executeBundles(bundles);
      assert.throws(() => pass.draw(1), /set a pipeline first/);
      pass.setPipeline(pipeline);
      at(5).draw(1);
    });
    frame();
    frame();
    assert.deepEqual(await readRows(device, target), [[2, 3, 0, 0, 4, 5, 6, 1, 7, 0, 8, 1, 0, 9, 6, 1, 11, 12, 0, 0, 0, 0, 6, 1]]);
  });
});

test('an input attachment is a texture, and a target that the shader leaves keeps its contents', async () => {
  const shader = link([spirv('cover.vert', '\n void main() { gl_Position = vec4(vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4 - 1, 0, 1); }'),
    spirv('invert.frag', `
      layout(input_attachment_index = 0, binding = 3) uniform subpassInput earlier;
      layout(location = 0) out vec4 color;
      void main() { color = 1 - subpassLoad(earlier); }`)]);
  await withDevice(shader, async (device) => {
    const targets = [0, 1].map(() => createTarget(device, [2, 1]));
    const pipeline = await createRenderPipeline(device, shader, { fragment: { targets: targets.map(({ format }) => ({ format })) } });
    const encoder = createEncoder(device);
    const pass = encoder.beginRenderPass({ colorAttachments: targets.map((view) => ({ view, loadOp: 'clear', clearValue: [1, 0, 0, 1], storeOp: 'store' })) });
    pass.setPipeline(pipeline);
    pass.setDescriptorSet(0, { 3: createTexture(device, 'rgba8unorm', [2, 1], Uint8Array.of(0, 1, 2, 3, 4, 5, 6, 7)) });
    pass.draw(3);
    pass.end();
    encoder.submit();
    assert.deepEqual(await readRows(device, targets[0]), [[255, 254, 253, 252, 251, 250, 249, 248]]);
    assert.deepEqual(await readRows(device, targets[1]), [[255, 0, 0, 255, 255, 0, 0, 255]]);
  });
});

test('points have their size and coordinates, with instances and any viewport', async () => {
  const shader = link([spirv('stars.vert', `
    layout(location = 0) in vec2 star;
    layout(location = 1) in float y;
    layout(location = 0) flat out int value;
    void main() { gl_Position = vec4(star.x, y, 0, 1); gl_PointSize = star.y; value = 2 * gl_InstanceIndex + gl_VertexIndex - 2; }`),
  spirv('stars.frag', `
    layout(location = 0) flat in int value;
    layout(location = 0) out uint color;
    void main() { color = gl_PointCoord.x < 0.5 && gl_PointCoord.y < 0.5 ? 9 : value; }`)], { points: 'quads', flipY: true });
  const buffers = [
    { arrayStride: 8, attributes: [{ shaderLocation: 0, format: 'float32x2', offset: 0 }] },
    { arrayStride: 4, stepMode: 'instance', attributes: [{ shaderLocation: 1, format: 'float32', offset: 0 }] },
  ];
  const options = { vertex: { buffers }, fragment: { targets: [{ format: 'r32uint' }] }, primitive: { ...POINTS, cullMode: 'front' } };
  await withDevice(shader, async (device) => {
    const pipeline = await createRenderPipeline(device, shader, options);
    function drawStars(pass) {
      pass.setVertexBuffer(0, upload(device, Float32Array.of(0, 0, -0.75, 2, 0.5, 4), BUFFER.VERTEX));
      pass.setVertexBuffer(1, upload(device, Float32Array.of(0, -0.5, 0.5), BUFFER.VERTEX));
      pass.draw(2, 2, 1, 1);
    }
    const picture = async (target) => (await readRows(device, target, Uint32Array)).map((row) => row.slice(0, 8).join(''));
    const expected = ['00009922', '91009922', '11002222', '00002222', '00009944', '93009944', '33004444', '00004444'];
    const [whole, part, bundled] = [8, 16, 8].map((width) => createTarget(device, [width, 8], 'r32uint'));
    render(device, whole, pipeline, drawStars);
    render(device, part.createView(), pipeline, (pass) => {
      assert.throws(() => drawStars(pass), /points need the size of the viewport: call setViewport/);
      assert.throws(() => pass.drawIndexed(1), /drawIndexed cannot draw points as quads/);
      pass.setViewport(0, 0, 8, 8);
      drawStars(pass);
    });
    const bundle = createBundleEncoder(device, { colorFormats: ['r32uint'], viewport: [8, 8] });
    bundle.setPipeline(pipeline);
    drawStars(bundle);
    render(device, bundled, pipeline, (pass) => pass.executeBundles([bundle.finish()]));
    for (const target of [whole, part, bundled]) assert.deepEqual(await picture(target), expected);
    await assert.rejects(createRenderPipeline(device, shader, { ...options, primitive: { topology: 'line-list' } }), /draws a point-list, not a line-list/);
  });
});
