// examples/sprites as it is, from GLSL to pixels, in Chromium and Firefox. It needs the package built with glslang.
//
// Usage: node --test test/js/example/browsers.mjs
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { inRepository } from '../lib/files.mjs';
import { showInFirefox } from './firefox.mjs';
import { assertPicture } from './picture.mjs';
import { copyExample, openChromium, serveExample } from './site.mjs';

test('the built site draws the same picture in Chromium and Firefox', async (context) => {
  const site = await serveExample(copyExample(), 'build');
  context.after(site.close);
  const { page, problems } = await openChromium(context);
  const inChromium = await site.pictureAfter(() => page.goto(site.url));
  const inFirefox = await site.pictureAfter(() => showInFirefox(context, site.url));
  assertPicture(inChromium);
  assertPicture(inFirefox);
  assert.ok(inChromium.equals(inFirefox));
  assert.deepEqual(problems, []);
});

test("Vite's server draws it too, and again when a shader is edited", async (context) => {
  const folder = copyExample(), site = await serveExample(folder, 'dev');
  context.after(site.close);
  const { page, problems } = await openChromium(context);
  assertPicture(await site.pictureAfter(() => page.goto(site.url)));
  const file = path.join(folder, 'sprite.frag');
  const edited = await site.pictureAfter(() => fs.writeFileSync(file, fs.readFileSync(file, 'utf8').replace(/color = (.*);/, 'color = ($1).bgra;')));
  assertPicture(edited, ([red, green, blue]) => [blue, green, red]);
  assert.deepEqual(problems, []);
});

test('both browsers report WGSL that they refuse at its GLSL line', async (context) => {
  const damage = { name: 'damage', enforce: 'post', transform: (code, id) => (id.includes('project.json') ? code.replace('textureSample', 'textureSimple') : null) };
  const site = await serveExample(copyExample(), 'build', damage);
  context.after(site.close);
  const { page } = await openChromium(context);
  for (const show of [() => page.goto(site.url), () => showInFirefox(context, site.url)]) {
    await assert.rejects(site.pictureAfter(show), /Error: \S*sprite\.frag:13: error: .*textureSimple/s);
  }
});

test('the example passes TypeScript, with the types that the plugin writes', async () => {
  const cwd = copyExample();
  fs.copyFileSync(new URL('typed-host.js', import.meta.url), path.join(cwd, 'typed-host.js'));
  await (await serveExample(cwd, 'build')).close();
  const { status, stdout } = spawnSync(inRepository('node_modules/.bin/tsc'), { cwd, encoding: 'utf8' });
  assert.deepEqual([stdout, status], ['', 0]);
});
