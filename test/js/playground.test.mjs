// The playground with SPIR-V files, which needs no glslang as WebAssembly. playground-glsl.test.mjs has the rest.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import { createTranslator } from '../../js/dist/node.js';
import { compile, exampleFile, inRepository, testShaderFile, writeFile } from './lib/files.mjs';
import {
  choose, drop, faultyFields, fileNames, fragmentOf, lineWith, marked, openExample, output, pageTest, press, saved, setOptions,
  site, status, upload, verdict, waitForText,
} from './playground/page.mjs';

const { translate, link, optionTable } = await createTranslator();
const [lighting, vertex, fragment, stars, particles, shadows] =
  ['lighting.frag', 'sprite.vert', 'sprite.frag', 'stars.vert', 'particles.comp', 'shadows.frag'].map((name) => fs.readFileSync(exampleFile(name)));
const compiled = (name, body) => fs.readFileSync(compile(writeFile(name, `#version 450\n${body}`)));
const stored = (name, bytes, rest) => ({ name, spirv: bytes.toString('base64'), ...rest });
const files = [stored('mine.spv', lighting)];
const CREATED = 'This device created the pipeline';

pageTest('each view can be read, copied and saved; glslang is not loaded for SPIR-V', { files }, async (page) => {
  const { wgsl, reflectionJson, ast } = translate(lighting, { emit: ['wgsl', 'reflection', 'ast'] });
  for (const [view, text, extension] of [['AST', ast, 'ast'], ['Reflection', reflectionJson, 'json'], ['WGSL', wgsl, 'wgsl']]) {
    await page.getByRole('radio', { name: view }).check();
    assert.equal(await output(page), text);
    assert.deepEqual(await saved(page, '#download'), { name: `mine.${extension}`, text });
  }
  assert.equal(await page.locator('#output .attribute').first().textContent(), '@group');
  await page.getByRole('radio', { name: 'Bindings' }).check();
  assert.deepEqual(await page.locator('#bindings tbody tr').last().locator('td').allInnerTexts(),
    ['0:501', 'albedo_sampler', 'filtering sampler\nfragment', 'set 0, binding 1\nsampler']);
  const loaded = await page.workers()[0].evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name).join());
  assert.match(loaded, /spirv2wgsl\.wasm/);
  assert.doesNotMatch(loaded, /glslang/);
});

pageTest("a click on a line marks its counterpart in a binary's own source, both ways, also minified", { files }, async (page) => {
  await status(page);
  await lineWith(page, '#source', 'float falloff').click();
  assert.deepEqual(await marked(page, '#output'), ['let falloff = max(1.0 - length(offset) / radius, 0.0);']);
  await lineWith(page, '#output', 'textureSample').click();
  assert.deepEqual(await marked(page, '#source'), ['color = texture(albedo, uv) * vec4(total, 1.0);']);
  assert.equal(await page.textContent('#hint'), 'WGSL 28 → lighting.frag:30');
  await lineWith(page, '#source', 'int lightCount').click();
  assert.deepEqual(await marked(page, '#output'), []);
  await setOptions(page, '--minify');
  await lineWith(page, '#source', 'float falloff').click();
  assert.match((await marked(page, '#output')).join(''), /^let \w+=max\([^;]*;$/);

  // The other form of debug information, which DXC and Slang also write.
  const nonSemantic = writeFile('new.spv', '');
  execFileSync('glslangValidator', ['-V', '-gVS', '--quiet', 'lighting.frag', '-o', nonSemantic], { cwd: inRepository('examples') });
  await choose(page, { 'new.spv': fs.readFileSync(nonSemantic) });
  await status(page);
  await lineWith(page, '#output', 'max(').click();
  assert.deepEqual(await marked(page, '#source'), ['float falloff = max(1.0 - length(offset) / radius, 0.0);']);
});

pageTest('a link and a reload restore files, options and links; a damaged link destroys nothing', { files }, async (page) => {
  await choose(page, { 'é a.spv': vertex, 'b.spv': fragment });
  await setOptions(page, '--flip-y');
  for (const name of ['é a.spv', 'b.spv']) await page.getByLabel(`Link ${name}`).check();
  await page.reload();
  const { wgsl } = link([vertex, fragment], { flipY: true });
  assert.equal(await output(page), wgsl);
  await press(page, 'Copy link');
  await waitForText(page, '#share', 'Copied');
  const address = await page.evaluate(() => navigator.clipboard.readText());

  const unpacksTooFar = fragmentOf({ files: [{ name: 'a.glsl', source: ' '.repeat(33 << 20) }] });
  for (const damaged of [address.slice(0, -9), site.url + fragmentOf({ files: [{ name: 7 }] }), site.url + unpacksTooFar]) {
    await page.goto(damaged);
    await waitForText(page, '#notice', 'This link is damaged');
    await press(page, 'Dismiss');
  }
  await page.goto('about:blank');
  await page.goto(`${site.url}#v2.abc`);
  await waitForText(page, '#notice', 'made by a newer playground');
  assert.equal(await output(page), wgsl);

  await page.goto(site.url + fragmentOf({ files: [stored('theirs.spv', particles)] }));
  await press(page, 'Bring them back');
  assert.deepEqual(await fileNames(page), ['theirs.spv', 'mine.spv', 'é a.spv', 'b.spv']);

  const { page: other } = await site.open({ permissions: ['clipboard-read', 'clipboard-write'], prepare: (tab) => tab.addInitScript(
    `delete Navigator.prototype.gpu; history.replaceState(null, '', '${address}')`) });
  assert.equal(await output(other), wgsl);
  assert.deepEqual([await fileNames(other), await other.inputValue('#option-line')], [['mine.spv', 'é a.spv', 'b.spv'], '--flip-y']);
  await other.close();
});

pageTest('files too large for a link are said to be, and outlive a reload', { files }, async (page) => {
  await choose(page, { 'noise.spv': randomBytes(750_000) });
  await waitForText(page, '#notice', 'too large for a link');
  await page.reload();
  await waitForText(page, '#messages', 'invalid-input');
  assert.deepEqual(await fileNames(page), ['mine.spv', 'noise.spv']);
});

pageTest('files are added one by one, picked, linked, split and removed', { files }, async (page) => {
  await choose(page, { 'v.spv': vertex });
  await drop(page, { 'c.spv': particles, 'd.spv': shadows, 'e.spv': stars, 'f.spv': fragment, 'g.spv': lighting }, '#source .cm-content');
  await choose(page, { 'v.spv': shadows }, 'v-2.spv');
  assert.deepEqual(await fileNames(page), ['mine.spv', 'v.spv', 'c.spv', 'd.spv', 'e.spv', 'f.spv', 'g.spv', 'v-2.spv']);
  await press(page, 'c.spv');
  assert.equal(await output(page), translate(particles).wgsl);
  for (const name of ['v.spv', 'f.spv']) await page.getByLabel(`Link ${name}`).check();
  assert.equal(await output(page), link([vertex, fragment]).wgsl);
  await page.getByLabel('--split-stages').check();
  const { stages } = link([vertex, fragment], { splitStages: true });
  assert.equal(await output(page), stages[1].wgsl);
  await press(page, 'v.spv');
  assert.equal(await output(page), stages[0].wgsl);
  await press(page, 'Remove f.spv');
  assert.equal(await output(page), translate(vertex).wgsl);
  await press(page, 'Undo');
  assert.equal(await output(page), stages[1].wgsl);

  await press(page, 'Remove all');
  assert.deepEqual([await status(page), await page.isVisible('#output')], ['No shader yet', false]);
  await choose(page, { 'a.spv': lighting, 'b.spv': fragment });
  await setOptions(page, '--flip-y');
  await choose(page, { 'a.spv': vertex }, 'a-2.spv');
  await press(page, 'Replace instead');
  assert.equal(await output(page), translate(vertex, { flipY: true }).wgsl);
  await setOptions(page, '--link');
  assert.equal(await output(page), link([fragment, vertex]).wgsl);
});

pageTest('options stay with their shader, and can be reset', { files }, async (page) => {
  await status(page);
  await setOptions(page, '--texture 0:1=depth');
  const asDepth = translate(lighting, { texture: '0:1=depth' }).wgsl;
  assert.equal(await output(page), asDepth);
  await choose(page, { 'next.spv': lighting });
  assert.equal(await output(page), translate(lighting).wgsl);
  await openExample(page, 'Particles');
  assert.deepEqual([await page.inputValue('#option-line'), await page.inputValue('[name=--texture]')], ['', '']);
  await press(page, 'mine.spv');
  assert.equal(await output(page), asDepth);
  await page.getByLabel('Link mine.spv').check();
  await page.getByLabel('Link next.spv').check();
  await waitForText(page, '#notice', 'share their options, which are now: --texture 0:1=depth');
  await page.getByLabel('Link next.spv').uncheck();
  await press(page, 'Reset options');
  assert.equal(await output(page), translate(lighting).wgsl);
});

pageTest("a refusal's advice can be applied or typed, and the field at fault is marked", { files: [stored('stars.spv', stars)] }, async (page) => {
  assert.equal(await status(page), 'Not translated: 1 error');
  assert.deepEqual(await faultyFields(page), ['--points']);
  assert.equal(await page.textContent('#source .cm-lintRange-error'), 'gl_PointSize = 1.0 + 4.0 * brightness;');
  const advice = (await page.textContent('#messages p')).match(/--allow [\w-]+/)[0];
  await press(page, 'Apply --points quads');
  assert.equal(await output(page), translate(stars, { points: 'quads' }).wgsl);
  assert.deepEqual([await page.inputValue('#option-line'), await faultyFields(page)], ['--points quads', []]);
  assert.equal(await setOptions(page, advice), 'Approximate: point-size');
  await press(page, 'Reset options');
  await press(page, `Apply ${advice}`);
  assert.equal(await status(page), 'Approximate: point-size');
  await waitForText(page, '#messages', 'Points cover one pixel');

  await choose(page, { 'mine.spv': lighting });
  await page.getByText('Bindings', { exact: true }).first().click();
  await setOptions(page, 'scene=9', '[name=--bind]');
  assert.match(await page.textContent('#messages p'), /^--bind scene=9: expected/);
  assert.deepEqual([await faultyFields(page), await page.isEnabled('#copy')], [['--bind'], false]);
  await setOptions(page, "--bind scene=2:7  '0:1=1:0'", '[name=--bind]');
  await page.getByLabel('--minify').check();
  assert.equal(await output(page), translate(lighting, { minify: true, bind: ['scene=2:7', '0:1=1:0'] }).wgsl);
  assert.equal(await page.inputValue('#option-line'), '--bind scene=2:7 --bind 0:1=1:0 --minify');
  await setOptions(page, '--flipY --sampler-bindings=3 --target');
  assert.deepEqual(await page.locator('#messages p').allTextContents(),
    ['there is no option --flipY; write --flip-y', '--sampler-bindings 3: expected +N, 2n+1, 2n or tint', '--target needs a value: DEVICE']);
  assert.equal(await setOptions(page, '--bind scena=2:7'), 'Translated, with 1 warning');
  assert.deepEqual(await faultyFields(page), ['--bind']);
});

pageTest('the status tells of stages that do not match, and of what this device lacks or rejects', { files, hasGpu: true }, async (page) => {
  assert.deepEqual([await status(page), await verdict(page)], ['Exact translation', CREATED]);
  await choose(page, { 'v.spv': vertex });
  assert.equal(await verdict(page), CREATED);
  await choose(page, { 'f.spv': compiled('f.frag', 'layout(location = 3) in vec4 tint; layout(location = 0) out vec4 c; void main() { c = tint; }') });
  for (const name of ['v.spv', 'f.spv']) await page.getByLabel(`Link ${name}`).check();
  assert.equal(await status(page), 'The stages do not match');
  await waitForText(page, '#messages', /unwritten-input.*'tint'/);
  assert.deepEqual([await verdict(page), await page.locator('#status-bar .good').count()], [CREATED, 0]);

  const most = await page.evaluate(async () => (await navigator.gpu.requestAdapter()).limits.maxComputeWorkgroupStorageSize);
  const sharing = (bytes) => compiled('a.comp', `shared uint all[${bytes / 4}]; layout(binding = 0) buffer B { uint n; }; void main() { n = all[n]++; }`);
  await choose(page, { 'fits.spv': sharing(most) });
  assert.deepEqual([await status(page), await verdict(page)], ['Needs more than every device has', CREATED]);
  await choose(page, { 'over.spv': sharing(2 * most) });
  assert.equal(await verdict(page), `This device lacks maxComputeWorkgroupStorageSize=${2 * most} (it has ${most})`);

  // What follows takes a browser that has no features, or that is given something else.
  await page.evaluate(() => { GPUSupportedFeatures.prototype.has = () => false; });
  await choose(page, { 'halves.spv': compiled('a.comp', `#extension GL_EXT_shader_explicit_arithmetic_types : require
    layout(binding = 0) buffer B { float16_t h; }; void main() { h *= h; }`) });
  assert.equal(await verdict(page), 'This device lacks shader-f16');
  await page.evaluate(() => {
    const { createBindGroupLayout } = GPUDevice.prototype;
    GPUDevice.prototype.createBindGroupLayout = function () { return createBindGroupLayout.call(this, { entries: [] }); };
  });
  await press(page, 'mine.spv');
  assert.equal(await verdict(page), 'This device cannot create the pipeline');
  await page.evaluate(() => {
    const { createShaderModule } = GPUDevice.prototype;
    GPUDevice.prototype.createShaderModule = function ({ code }) { return createShaderModule.call(this, { code: `nonsense\n${code}` }); };
  });
  await press(page, 'fits.spv');
  assert.equal(await verdict(page), 'This browser rejects the WGSL');
  await waitForText(page, '#messages', 'error at line 1');
});

function holdBack(pattern) {
  let release;
  const released = new Promise((resolve) => { release = resolve; });
  return { release, prepare: (page) => page.route(pattern, (route) => released.then(() => route.continue())) };
}
const slowApp = holdBack('**/app.js');

pageTest('files chosen or dropped during loading are kept', { files, prepare: slowApp.prepare }, async (page) => {
  assert.equal(await page.textContent('#status'), 'Loading…');
  await page.setInputFiles('#picker', upload({ 'early.spv': particles }));
  await drop(page, { 'dropped.spv': vertex });
  slowApp.release();
  await waitForText(page, '#source-title', 'early.spv');
  assert.equal(await output(page), translate(particles).wgsl);
  assert.deepEqual(await fileNames(page), ['mine.spv', 'early.spv', 'dropped.spv']);
});

pageTest('a failed load never shows the old shader under a new name, and scrolling is not carried over', {
  files, viewport: { width: 1200, height: 400 }, expectedProblem: /status of 503/,
  prepare: (page) => page.context().route('**/spirv2wgsl.wasm', (route) => route.fulfill({ status: 503 }), { times: 1 }),
}, async (page) => {
  await waitForText(page, '#messages', /spirv2wgsl\.wasm: HTTP status 503/);
  await press(page, 'Try again');
  assert.equal(await output(page), translate(lighting).wgsl);

  const scrollers = page.locator('.cm-scroller');
  await scrollers.evaluateAll((all) => all.forEach((scroller) => scroller.scrollTo(0, 200)));
  await choose(page, { 'long.spv': particles });
  await status(page);
  await page.waitForFunction(() => [...document.querySelectorAll('.cm-scroller')].every(({ scrollTop }) => scrollTop === 0));

  await choose(page, { 'broken.spv': lighting.subarray(0, 30) });
  await waitForText(page, '#messages', /invalid-input.*broken\.spv/);
  assert.deepEqual([await page.isVisible('#output'), await page.isVisible('#source'), await page.isEnabled('#copy')], [false, false, false]);
  await choose(page, { 'photo.png': Buffer.from([137, 80, 0, 0]), 'good.spv': vertex }, 'good.spv');
  await waitForText(page, '#notice', 'photo.png was not added');
  assert.equal(await output(page), translate(vertex).wgsl);
});

const linesInSight = (page, editor) => page.locator(`${editor} .cm-scroller`).evaluate((scroller) =>
  (Math.min(scroller.getBoundingClientRect().bottom, innerHeight) - scroller.getBoundingClientRect().top) / scroller.querySelector('.cm-line').offsetHeight);

pageTest('a phone shows code either way up, with help in the page and the docs a link away', { files, viewport: { width: 844, height: 390 } }, async (page) => {
  assert.equal(await verdict(page), 'Not tried: this browser has no WebGPU');
  for (const size of [{ width: 844, height: 390 }, { width: 390, height: 844 }]) {
    await page.setViewportSize(size);
    for (const editor of ['#source', '#output']) assert.ok(await linesInSight(page, editor) >= 14);
    assert.deepEqual(await page.evaluate(() => ({ width: document.documentElement.scrollWidth, height: document.documentElement.scrollHeight })), size);
  }
  await press(page, 'Files & options');
  await page.locator('#options details').evaluateAll((groups) => groups.forEach((group) => { group.open = true; }));
  const text = await page.innerText('#options');
  const unexplained = optionTable.filter(({ name, help }) => !text.includes(`--${name}\n`) || !text.includes(help));
  assert.deepEqual(unexplained.map(({ name }) => name), ['emit', 'allow', 'format']);
  for (const name of optionTable.find(({ key }) => key === 'allow').choices) assert.match(text, new RegExp(`--allow ${name}\n\\w.{15,}`));

  await press(page, 'Help');
  for (const href of await page.locator('a').evaluateAll((links) => links.map((each) => each.href))) assert.ok((await fetch(href)).ok, href);
  await page.keyboard.press('Escape');
  const [docs] = await Promise.all([page.context().waitForEvent('page'), page.getByRole('link', { name: 'Docs' }).click()]);
  await docs.getByRole('link', { name: 'Options', exact: true }).click();
  await waitForText(docs, 'h2#approximations', 'Approximations');
});

pageTest('the keyboard reaches everything, every control has a name, and markup stays text', { files: [stored('stars.spv', stars)] }, async (page) => {
  await status(page);
  const focused = () => page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  await page.focus('#option-line');
  const stops = [];
  while (stops.at(-1) !== 'Apply --points quads' && stops.length < 10) {
    await page.keyboard.press('Tab');
    stops.push(await focused());
  }
  assert.deepEqual(stops, ['Rename', 'Save the source file', 'Source', '', 'Messages', 'Apply --points quads']);
  await page.keyboard.press('Enter');
  assert.deepEqual([await status(page), await focused()], ['Exact translation', 'Translation']);
  await page.getByRole('textbox', { name: 'WGSL' }).focus();
  for (const key of ['Control+End', 'ArrowUp', 'ArrowUp']) await page.keyboard.press(key);
  await waitForText(page, '[role=status]', /^WGSL \d+ /);

  const markup = '<img src=x id=injected>';
  await choose(page, { [markup]: fs.readFileSync(testShaderFile('two-layouts.spvasm')) });
  await page.getByRole('radio', { name: 'Bindings' }).check();
  await waitForText(page, '#bindings', 'Entry point first');
  await setOptions(page, `--entry-point '${markup}'`);
  await waitForText(page, '#messages', markup);
  assert.equal(await page.locator('#injected').count(), 0);

  await page.locator('#options details').evaluateAll((groups) => groups.forEach((group) => { group.open = true; }));
  const { nodes } = await (await page.context().newCDPSession(page)).send('Accessibility.getFullAXTree');
  const controls = nodes.filter(({ role }) => /^(button|textbox|checkbox|radio|combobox|link)$/.test(role?.value));
  assert.ok(controls.length > 50);
  assert.deepEqual(controls.filter(({ name }) => !/\w/.test(name.value)), []);
});
