// The plugin in Vite's server, with a page in Chromium.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { createServer } from 'vite';
import spirv2wgsl from '../../js/dist/plugin/index.js';
import { fragment, newApplication, VERTEX } from './lib/application.mjs';
import { startSite } from './lib/browser.mjs';
import { writeFile } from './lib/files.mjs';
import { needsGlsl } from './lib/glsl.mjs';

const site = await startSite(path.dirname(writeFile('index.html', '')));
after(site.close);

// Serves app/, whose page shows `text` of the default export of `name`.
async function openPage(context, files, name, { text = 'value.wgsl', more = '' } = {}) {
  const application = newApplication({
    ...files,
    'app/index.html': '<!doctype html><pre></pre><script type="module" src="main.js"></script>',
    'app/main.js': `import value from './${name}';
      const show = (value) => { document.querySelector('pre').textContent = ${text}; };
      show(value);
      ${more}`,
  });
  const { page } = await site.open();
  const server = await createServer({
    root: application.at('app'), configFile: false, logLevel: 'silent', plugins: [spirv2wgsl.vite({ include: '../common' })],
    // The watcher drops a change that follows another within 50 ms.
    server: { host: '127.0.0.1', port: 0, fs: { allow: ['.'] }, watch: { awaitWriteFinish: { stabilityThreshold: 60, pollInterval: 20 } } },
  });
  context.after(() => page.close().then(() => server.close()));
  const [url] = (await server.listen()).resolvedUrls.local;
  const connected = page.waitForEvent('console', (message) => message.text() === '[vite] connected.');
  await Promise.all([page.goto(url), connected]);
  return {
    ...application, page, url,
    async shows(expected) {
      await page.locator('body > pre', { hasText: expected }).waitFor();
      await page.locator('vite-error-overlay').waitFor({ state: 'detached' });
    },
    async showsError(place, message) {
      await page.locator('vite-error-overlay .file', { hasText: application.at(place) }).waitFor();
      assert.match(await page.locator('vite-error-overlay .message-body').innerText(), message);
    },
  };
}

test('a project follows its stages and itself, through errors', async (context) => {
  const project = (options) => ({ version: 1, options, pipelines: { a: { stages: ['a.vert.spv', 'a.frag.spv'] } } });
  const { save, shows, showsError } = await openPage(
    context, { 'app/a.vert.spv': VERTEX, 'app/game.json': project({}) }, 'game.json', { text: 'value.pipelines.a.wgsl' });
  await showsError('app/game.json:8:', /there is no file 'a\.frag\.spv'/);
  save('app/a.frag.spv', fragment('0.25'));
  await shows('vec4f(0.25)');
  save('app/a.vert.spv', VERTEX.replace('void main() {', 'void main() {\ngl_PointSize = 3.0;\n'));
  await showsError('app/a.vert:4:', /--allow point-size/);
  save('app/game.json', project({ allow: 'everything' }));
  await showsError('app/game.json:4:', /options\.allow: "everything"/);
  save('app/game.json', project({ allow: 'point-size' }));
  await shows('vec4f(0.25)');
});

test('a page that accepts a shader keeps its state, and files that the server may not read stay unread', async (context) => {
  const { at, page, url, save, shows, showsError } = await openPage(
    context, { 'app/a.frag.spv': fragment('0.25'), 'private/b.frag.spv': fragment('0.875') }, 'a.frag.spv',
    { more: "import.meta.hot.accept('./a.frag.spv', (module) => module && show(module.default));" });
  await shows('vec4f(0.25)');
  await page.evaluate(() => { window.state = 'kept'; });
  save('app/a.frag.spv', fragment('0.5'));
  await shows('vec4f(0.5)');
  save('app/a.frag.spv', new Uint8Array(8));
  await showsError('app/a.frag.spv', /SPIR-V/);
  save('app/a.frag.spv', fragment('0.75'));
  await shows('vec4f(0.75)');
  assert.equal(await page.evaluate(() => window.state), 'kept');

  const response = await fetch(`${url}@fs${encodeURI(at('private/b.frag.spv'))}?import`);
  assert.doesNotMatch(await response.text(), /0\.875/);
  assert.deepEqual(fs.readdirSync(at('private')), ['b.frag', 'b.frag.spv']);
});

test('GLSL follows its includes, from a first load that fails', needsGlsl, async (context) => {
  const { page, save, shows, showsError } = await openPage(
    context, { 'app/a.frag': fragment('tint', '#include <tint.glsl>'), 'common/tint.glsl': '\n\nconst float tint = <b>;\n' }, 'a.frag');
  await showsError('common/tint.glsl:3:', /syntax error/);
  assert.match(await page.locator('vite-error-overlay .frame').innerText(), /3 +\| +const float tint = <b>;/);
  save('common/tint.glsl', 'const float tint = 0.25;');
  await shows('vec4f(0.25)');
  save('common/tint.glsl', '#include "later.glsl"');
  await showsError('common/tint.glsl:1:', /no such file/);
  save('common/later.glsl', 'const float tint = 0.5;');
  await shows('vec4f(0.5)');
  save('app/a.frag', fragment('missing'));
  await showsError('app/a.frag:5:', /'missing' : undeclared identifier/);
  save('app/a.frag', fragment('0.75'));
  await shows('vec4f(0.75)');
});
