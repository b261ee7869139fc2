// The port in examples/sprites, translated by the guide's own command and rendered on Dawn.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { create, globals } from 'webgpu';
import { pack } from '../../examples/sprites/pack.js';
import { createScene, SIZE } from '../../examples/sprites/scene.js';
import { createTranslator } from '../../js/dist/node.js';
import { driverEnvironment } from '../differential/lib/tools.mjs';
import { defaultTranslator } from '../differential/lib/translator.mjs';
import { startSite } from './lib/browser.mjs';
import { codeBlocks, exampleFile, inRepository, newFolder, readText } from './lib/files.mjs';

const [RED, GREEN, BLUE, WHITE, BLACK] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 255], [0, 0, 0]];
// As Vulkan would draw them: x, y from the top left, colour.
const EXPECTED = [
  [40, 40, RED], [88, 40, GREEN], [40, 88, BLUE], [88, 88, WHITE], [15, 40, BLACK], [16, 40, RED], [128, 64, BLACK],
  [168, 40, BLUE], [216, 40, RED], [168, 88, WHITE], [216, 88, GREEN],
  [296, 28, RED], [344, 28, [0, 153, 0]], [296, 52, [0, 0, 51]], [344, 52, [255, 153, 51]], [344, 64, BLACK],
];

function assertPicture(pixels) {
  const colorAt = (x, y) => [...pixels.slice(4 * (y * SIZE.width + x)).slice(0, 3)];
  assert.deepEqual(EXPECTED.map(([x, y]) => [x, y, colorAt(x, y)]), EXPECTED);
}

// Returns a copy of the example, with its shaders translated.
function translateExample(parameters = /^spirv2wgsl (.*)$/m.exec(codeBlocks('porting.md')[0].code)[1]) {
  const cwd = newFolder();
  fs.cpSync(inRepository('examples/sprites'), cwd, { recursive: true });
  execFileSync(defaultTranslator(), parameters.split(' '), { cwd });
  return cwd;
}

Object.assign(process.env, driverEnvironment('swiftShader'));
// Dawn ends the process if its GPU object is collected early, and keeps it alive until then.
Object.assign(globalThis, globals, { keptGpu: create(['backend=vulkan']) });
after(() => delete globalThis.keptGpu);

async function render(folder) {
  const reflection = JSON.parse(readText(folder, 'sprite.json'));
  const { requiredFeatures, requiredLimits } = reflection;
  const device = await (await globalThis.keptGpu.requestAdapter()).requestDevice({ requiredFeatures, requiredLimits });
  try {
    device.pushErrorScope('validation');
    const texture = device.createTexture({ size: SIZE, format: 'rgba8unorm', usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC });
    const buffer = device.createBuffer({ size: 4 * SIZE.width * SIZE.height, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ });
    const draw = await createScene(device, readText(folder, 'sprite.wgsl'), reflection, texture.format);
    draw(texture.createView());
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow: 4 * SIZE.width }, SIZE);
    device.queue.submit([encoder.finish()]);
    assert.equal((await device.popErrorScope())?.message, undefined);
    await buffer.mapAsync(GPUMapMode.READ);
    return Buffer.from(buffer.getMappedRange().slice(0));
  } finally {
    device.destroy();
  }
}

test('the sprites come out as on Vulkan', async () => assertPicture(await render(translateExample())));

test('the same host code follows bindings that have moved', async () => {
  const folder = translateExample('--link sprite.vert sprite.frag --flip-y --emit wgsl,reflection -o sprite.wgsl '
    + '--sampler-bindings=2n --push-constants=3:5 --bind=0:0=1:40 --minify');
  assert.deepEqual(JSON.parse(readText(folder, 'sprite.json')).bindGroups.map(({ group }) => group), [1, 3]);
  assertPicture(await render(folder));
});

test('the page shows them, or says what is missing', async (context) => {
  const folder = translateExample();
  const site = await startSite(folder);
  context.after(site.close);
  // A canvas can be read only until its frame is presented, so this copies it as the page adds it.
  const { page, problems } = await site.open({
    prepare: (page) => page.addInitScript(() => new MutationObserver(() => {
      const canvas = document.querySelector('canvas');
      if (!canvas) return;
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
      copy.drawImage(canvas, 0, 0);
      globalThis.pixels = copy.getImageData(0, 0, canvas.width, canvas.height).data;
    }).observe(document, { childList: true, subtree: true })),
  });
  await page.waitForFunction('globalThis.pixels');
  assertPicture(Buffer.from(await page.evaluate('new Uint8Array(pixels).toBase64()'), 'base64'));
  assert.deepEqual(problems, []);
  fs.rmSync(path.join(folder, 'sprite.wgsl'));
  await page.reload();
  await page.getByText('sprite.wgsl is missing').waitFor();
});

test('pack follows strides and matrix order', async () => {
  const { reflection } = (await createTranslator()).translate(fs.readFileSync(exampleFile('shadows.frag')));
  const { contents } = reflection.bindGroups[0].entries[0];
  const words = new Float32Array(contents.size / 4);
  const write = (value) => pack(reflection, new DataView(words.buffer), 0, contents, value);
  const counting = Array.from({ length: 16 }, (_, index) => index);
  write({ toLight: [counting, counting], farthest: [7, 8, 9] });
  assert.deepEqual([...words.subarray(16, 21)], [0, 4, 8, 12, 1]);
  assert.deepEqual([...words.subarray(48)], [7, 0, 0, 0, 8, 0, 0, 0, 9]);
  assert.throws(() => write({ toLight: [] }), /farthest has no value/);
  assert.throws(() => write({ toLight: [[1, 2]] }), /takes 16 numbers, not 2/);
  assert.throws(() => write({ toLight: [], farthest: counting }), /16 values do not fit/);
});
