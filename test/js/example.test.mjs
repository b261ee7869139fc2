// The port in examples/sprites, and the first program of docs/webgpu.md. example/browsers.mjs has what needs glslang or Firefox.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { globals } from 'webgpu';
import { defaultTranslator } from '../differential/lib/translator.mjs';
import { assertPicture } from './example/picture.mjs';
import { copyExample, openChromium, serveExample } from './example/site.mjs';
import { codeBlocks, compile, readText } from './lib/files.mjs';
import { createTarget, read, readRows, withDevice } from './webgpu/dawn.mjs';

Object.assign(globalThis, globals);

const importFrom = (folder, name) => import(pathToFileURL(path.join(folder, name)));
const loadShader = (...stem) => ({ wgsl: readText(`${path.join(...stem)}.wgsl`), reflection: JSON.parse(readText(`${path.join(...stem)}.json`)) });

async function renderWith(parameters, output) {
  const cwd = copyExample();
  execFileSync(defaultTranslator(), parameters.split(' '), { cwd });
  const shader = loadShader(cwd, output), { createScene, SIZE } = await importFrom(cwd, 'scene.js');
  await withDevice(shader, async (device) => {
    const target = createTarget(device, SIZE);
    (await createScene(device, shader, target.format))(target.createView());
    assertPicture(Uint8Array.from((await readRows(device, target)).flat()));
  });
  return shader.reflection;
}

test("the sprites come out as on Vulkan, translated by the guide's command", () =>
  renderWith(codeBlocks('porting.md').map(({ code }) => /^spirv2wgsl (.*)$/m.exec(code)).find(Boolean)[1], 'wgsl/sprite'));

test('the same host code follows bindings that have moved', async () => {
  const { bindGroups } = await renderWith('--link sprite.vert sprite.frag --flip-y --emit wgsl,reflection -o sprite.wgsl '
    + '--sampler-bindings=2n --push-constants=3:5 --bind=0:0=1:40 --minify', 'sprite');
  assert.deepEqual(bindGroups.map(({ group }) => group), [1, 3]);
});

test('Vite builds a page that shows them, with no WebAssembly', async (context) => {
  const folder = copyExample(), file = path.join(folder, 'project.json'), project = JSON.parse(readText(file));
  // As SPIR-V, so that a package built without glslang will do.
  project.pipelines.sprite.stages = project.pipelines.sprite.stages.map((stage) => path.relative(folder, compile(path.join(folder, stage))));
  fs.writeFileSync(file, JSON.stringify(project));
  const site = await serveExample(folder, 'build');
  context.after(site.close);
  const { page, problems } = await openChromium(context);
  assertPicture(await site.pictureAfter(() => page.goto(site.url)));
  assert.deepEqual(problems, []);
  const assets = fs.readdirSync(path.join(folder, 'dist/assets'));
  assert.deepEqual(assets.map((name) => path.extname(name)), ['.js']);
  assert.doesNotMatch(readText(folder, 'dist/assets', assets[0]), /WebAssembly/);
});

test('the program of webgpu.md computes what it says', async () => {
  const cwd = copyExample(), [glsl, { code }] = codeBlocks('webgpu.md');
  fs.writeFileSync(path.join(cwd, 'scale.comp'), glsl.code);
  execFileSync(defaultTranslator(), ['scale.comp', '--emit', 'wgsl,reflection', '-o', 'scale.wgsl'], { cwd });
  const program = code.replace("import shader from './scale.comp'", `const shader = ${JSON.stringify(loadShader(cwd, 'scale'))}`)
    .replace('requestDevice(shader)', 'requestDevice(shader, { gpu: keptGpu })');
  // A device that outlives the test would keep the process alive.
  fs.writeFileSync(path.join(cwd, 'scale.js'), `${program}\nexport { device, numbers };`);
  const { device, numbers } = await importFrom(cwd, 'scale.js');
  const values = await read(device, numbers).finally(() => device.destroy());
  assert.equal(values.join(', '), /holds (.*)/.exec(code)[1]);
});
