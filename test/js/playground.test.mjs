// The playground, used in Chromium. With SCREENSHOT set, the first test saves its page there.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { after, test } from 'node:test';
import { createTranslator } from '../../js/dist/node.js';
import { startSite } from './lib/browser.mjs';
import { exampleFile, inRepository, readText, testShaderFile } from './lib/files.mjs';

const { translate, link, optionTable } = await createTranslator();
const bytesOf = (name) => fs.readFileSync(exampleFile(name));
const site = await startSite(inRepository('playground/dist'));
after(site.close);

const ACCEPTED = /^This browser accepts the WGSL$/;
const waitForText = (page, selector, hasText) => page.locator(selector).filter({ hasText, visible: true }).waitFor();
const output = (page) => page.textContent('#output .text');
const rows = async (page) => (await page.locator('#bindings tbody tr').allInnerTexts()).map((row) => row.split('\t'));

async function pickExample(page, title) {
  await page.selectOption('#examples', await page.locator('option', { hasText: title }).getAttribute('value'));
  await waitForText(page, '#source-title', new RegExp(title, 'i'));
}

async function drop(page, files) {
  await page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, Object.entries(files).map(([name, bytes]) => [name, [...bytes]]));
  await waitForText(page, '#files', Object.keys(files)[0]);
}

async function setOption(page, name, text) {
  await page.getByLabel(name, { exact: true }).fill(text);
  await page.keyboard.press('Enter');
}

function pageTest(title, settings, body) {
  test(title, async (context) => {
    const { page, problems } = await site.open({ viewport: { width: 1660, height: 860 }, ...settings });
    context.after(() => page.close());
    await page.locator('#output').waitFor();
    await body(page);
    assert.deepEqual(problems, []);
  });
}

pageTest('it opens with an example: highlighted, tabulated and accepted', { colorScheme: 'dark' }, async (page) => {
  await waitForText(page, '#verdict', ACCEPTED);
  assert.equal(await output(page), translate(bytesOf('lighting.frag')).wgsl);
  assert.equal(await page.textContent('#source .text'), readText(inRepository('examples/lighting.frag')));
  assert.equal(await page.locator('#output .attribute').first().textContent(), '@group');
  assert.deepEqual((await rows(page))[2], ['0', '501', 'albedo_sampler', 'filtering sampler', 'fragment', 'set 0, binding 1: sampler']);
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
});

pageTest('each view can be read, copied and downloaded', { permissions: ['clipboard-read', 'clipboard-write'] }, async (page) => {
  const { wgsl, reflectionJson, ast } = translate(bytesOf('lighting.frag'), { emit: ['wgsl', 'reflection', 'ast'] });
  for (const [view, text, extension] of [['AST', ast, 'ast'], ['Reflection', reflectionJson, 'json'], ['WGSL', wgsl, 'wgsl']]) {
    await page.locator('#views').getByText(view).click();
    assert.equal(await output(page), text);
    await page.click('#copy');
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), text);
    const [download] = await Promise.all([page.waitForEvent('download'), page.click('#download')]);
    assert.equal(download.suggestedFilename(), `lighting.frag.${extension}`);
    assert.equal(readText(await download.path()), text);
  }
});

pageTest('options apply, and a wrong one is explained and kept', {}, async (page) => {
  const controls = await page.locator('#options input').evaluateAll((inputs) => inputs.map(({ name }) => name));
  assert.deepEqual(optionTable.map(({ key }) => key).filter((key) => !controls.includes(key)), ['emit', 'format']);
  await setOption(page, '--bind', 'scene=9');
  await waitForText(page, '#errors', /bind: "scene=9": expected/);
  assert.equal(await page.isVisible('#output'), false);
  assert.equal(await page.inputValue('[name=bind]'), 'scene=9');
  await setOption(page, '--bind', 'scene=2:7  0:1=1:0');
  await page.getByLabel('--minify').check();
  assert.equal(await output(page), translate(bytesOf('lighting.frag'), { minify: true, bind: ['scene=2:7', '0:1=1:0'] }).wgsl);
  assert.deepEqual((await rows(page)).map(([group, binding]) => `${group}:${binding}`), ['1:0', '1:500', '2:7']);
});

pageTest('a warning is shown beside the translation', {}, async (page) => {
  await setOption(page, '--bind', 'scena=2:7');
  await waitForText(page, '#warnings', /unmatched-option.*scene/);
  await waitForText(page, '#verdict', ACCEPTED);
  assert.equal(await output(page), translate(bytesOf('lighting.frag')).wgsl);
  assert.equal(await page.isVisible('#errors'), false);
  await setOption(page, '--bind', '');
  assert.equal(await page.isVisible('#warnings'), false);
});

pageTest('the other examples are accepted; a refusal shows its line until it is allowed', {}, async (page) => {
  for (const title of ['Particles', 'Shadows', 'Sprite']) {
    await pickExample(page, title);
    await waitForText(page, '#verdict', ACCEPTED);
  }
  await pickExample(page, 'Stars');
  await waitForText(page, '#errors', /needs-option.*point-size.*stars\.vert:13/);
  assert.equal(await page.textContent('#source mark'), '13\n');
  await page.getByText('--allow', { exact: true }).click();
  await page.getByLabel('point-size').check();
  await waitForText(page, '#verdict', ACCEPTED);
  assert.match(await page.textContent('#summary'), /approximates point-size/);
});

pageTest('dropped files are shown alone, linked or split, with no request made', {}, async (page) => {
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const stages = [bytesOf('sprite.vert'), bytesOf('sprite.frag')];
  await drop(page, { 'a.spv': stages[0], 'b.spv': stages[1] });
  await page.getByText('b.spv').click();
  assert.equal(await output(page), translate(stages[1]).wgsl);
  await page.check('#link');
  assert.equal(await output(page), link(stages).wgsl);
  await page.getByLabel('--split-stages').check();
  assert.equal(await output(page), link(stages, { splitStages: true }).stages[1].wgsl);
  assert.deepEqual(requests, []);
});

pageTest('markup in names and options stays text', {}, async (page) => {
  const markup = '<img src=x id=injected>';
  await drop(page, { [markup]: Buffer.from('not SPIR-V') });
  await waitForText(page, '#errors', new RegExp(`invalid-input.*${markup}`));
  await page.setInputFiles('#picker', testShaderFile('two-layouts.spvasm'));
  await waitForText(page, '#bindings', 'Entry point first');
  await page.locator('#views').getByText('Reflection').click();
  assert.ok((await output(page)).includes(markup));
  assert.equal(await page.locator('#injected').count(), 0);
  await setOption(page, '--entry-point', markup);
  await waitForText(page, '#errors', markup);
  assert.equal(await page.locator('#injected').count(), 0);
});

// Our WGSL is valid, so a rejection takes a browser that sees something else, or has no features.
function spoilBrowser() {
  GPUSupportedFeatures.prototype.has = () => false;
  const { createShaderModule } = GPUDevice.prototype;
  GPUDevice.prototype.createShaderModule = function ({ code }) { return createShaderModule.call(this, { code: `nonsense\n${code}` }); };
}

pageTest("the browser's rejection is passed on", { prepare: (page) => page.addInitScript(spoilBrowser) }, async (page) => {
  await waitForText(page, '#verdict.rejected', /rejects the WGSL: error at line 1/);
  await page.setInputFiles('#picker', testShaderFile('resources.comp'));
  await waitForText(page, '#verdict.rejected', /lacks .*shader-f16/);
});

pageTest('it works on a phone without WebGPU', {
  viewport: { width: 380, height: 800 }, prepare: (page) => page.addInitScript('delete Navigator.prototype.gpu'),
}, async (page) => {
  await waitForText(page, '#verdict', /has no WebGPU/);
  assert.match(await output(page), /@fragment/);
  assert.equal(await page.evaluate('document.documentElement.scrollWidth'), 380);
});
