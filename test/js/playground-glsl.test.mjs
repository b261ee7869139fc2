// The playground with GLSL, which needs glslang as WebAssembly. With SCREENSHOT set, the first test saves its page there.
import assert from 'node:assert/strict';
import { createTranslator } from '../../js/dist/glsl/node.js';
import { inRepository, readText } from './lib/files.mjs';
import {
  choose, fileNames, lineWith, marked, openExample, output, pageTest, press, saved, setOptions, site, status, verdict, waitForText,
} from './playground/page.mjs';

const { translate, link } = await createTranslator();
const lighting = readText(inRepository('examples/lighting.frag'));
const wgslOf = (source, rest) => translate({ name: 'a.frag', source, ...rest }).wgsl;
const painting = (color) => `#version 450\nlayout(location = 0) out vec4 color;\nvoid main() {\n  color = ${color};\n}\n`;

async function typeOver(page, text) {
  await page.getByRole('textbox', { name: 'Source' }).focus();
  await page.keyboard.press('Control+a');
  await page.keyboard.insertText(text);
}

async function giveName(page, command, name) {
  await press(page, command);
  await page.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
  await page.keyboard.press('Enter');
}

pageTest('it opens with an example, and this device creates the pipeline of each', { hasGpu: true, colorScheme: 'dark' }, async (page) => {
  assert.equal(await verdict(page), 'This device created the pipeline');
  if (process.env.SCREENSHOT) {
    await lineWith(page, '#source', 'total += ').click();
    await page.screenshot({ path: process.env.SCREENSHOT });
  }
  assert.equal(await output(page), wgslOf(lighting));
  for (const title of ['Sprites', 'Clouds', 'Particles', 'Shadows', 'Stars']) {
    await openExample(page, title);
    if (title === 'Stars') await press(page, 'Apply --points quads');
    assert.deepEqual([await status(page), await verdict(page)], ['Exact translation', 'This device created the pipeline'], title);
  }
  assert.deepEqual(await fileNames(page), ['stars.vert']);
});

pageTest('the WGSL follows the typing, errors show in place, and a reload or an example loses no key', {}, async (page) => {
  await status(page);
  assert.equal(page.url(), site.url);
  await lineWith(page, '#source', 'color = texture').click();
  await page.keyboard.press('End');
  await page.keyboard.type('\ncolor.a = opacity;');
  assert.equal(await status(page), 'Not translated: 1 error');
  assert.deepEqual(await page.locator('#source .cm-lintRange-error').allTextContents(), ['opacity']);
  assert.deepEqual([await page.isVisible('#outdated'), await page.isEnabled('#copy')], [true, false]);
  await press(page, 'lighting.frag:31');
  await page.keyboard.press('F8');
  await page.keyboard.type('0.25');
  const edited = lighting.replace(/}\n$/, '  color.a = 0.25;\n}\n');
  assert.equal(await output(page), wgslOf(edited));
  assert.deepEqual([await marked(page, '#output'), await page.locator('.cm-lintRange').count()], [['color.w = 0.25;', 'return color;'], 0]);

  await page.keyboard.press('Escape');
  await page.keyboard.press('Tab');
  assert.equal(await page.evaluate(() => document.activeElement.name), 'view');
  await typeOver(page, painting('vec4(0.5)'));
  await page.reload();
  assert.equal(await output(page), wgslOf(painting('vec4(0.5)')));
  await openExample(page, 'Lighting');
  assert.deepEqual(await fileNames(page), ['lighting.frag', 'lighting-2.frag']);
  await press(page, 'lighting.frag');
  assert.deepEqual(await saved(page, '#save-source'), { name: 'lighting.frag', text: painting('vec4(0.5)') });
});

pageTest('includes are edited, traced and blamed, and macros are options', {}, async (page) => {
  await status(page);
  await openExample(page, 'Clouds');
  await setOptions(page, '-DOCTAVES=2');
  assert.match(await output(page), /octave <= 2;/);
  await lineWith(page, '#output', '9151').click();
  assert.equal(await page.textContent('#source-title'), 'noise.glsl');
  assert.match((await marked(page, '#source')).join(), /^uint bits = .*9151u;$/);
  await lineWith(page, '#source', 'ivec2 cell = ').click();
  assert.match((await marked(page, '#output')).join(), /^let cell = /);

  await typeOver(page, 'float noise(vec2 place) {\n  return nothing;\n}\n');
  await press(page, 'clouds.frag');
  await press(page, 'noise.glsl:2');
  assert.deepEqual(await page.locator('#source .cm-lintRange-error').allTextContents(), ['nothing']);
  await page.keyboard.press('Control+z');
  assert.equal(await status(page), 'Exact translation');
  await press(page, 'Remove noise.glsl');
  await waitForText(page, '#messages', /noise\.glsl.*clouds\.frag:3/s);
});

pageTest('files as people save them are read, named, and linked with binaries', {}, async (page) => {
  await status(page);
  const source = painting('TINT').replace('\n', '\n#include "../lib/tint.h" // é\n');
  await choose(page, { 'Mon été.FRAG': `\ufeff${source.replaceAll('\n', '\r\n')}`, 'tint.h': '#define TINT vec4(0.75)\r\n' });
  assert.equal(await output(page), wgslOf(painting('vec4(0.75)')));
  await choose(page, { 'wide.frag': Buffer.from(`\ufeff${source}`, 'utf16le'), 'plain.txt': painting('vec4(2)') }, 'plain.txt');
  await waitForText(page, '#notice', /wide\.frag was not added.*UTF-16/);
  await waitForText(page, '#messages', 'rename it to end in .vert, .frag or .comp');
  await giveName(page, 'Rename', 'plain.frag');
  assert.equal(await output(page), wgslOf(painting('vec4(2)')));

  await giveName(page, 'New file', 'plain.frag');
  assert.equal(await page.isVisible('#name-dialog'), true);
  await press(page, 'Cancel');
  await giveName(page, 'New file', 'new.vert');
  const vertex = { name: 'new.vert', source: (await saved(page, '#save-source')).text };
  const { spirv } = (await createTranslator()).compile({ name: 'a.frag', source: painting('vec4(3)') });
  await choose(page, { 'a.spv': spirv });
  for (const name of ['new.vert', 'a.spv']) await page.getByLabel(`Link ${name}`).check();
  assert.equal(await output(page), link([vertex, spirv]).wgsl);
});

// Expands 2 ** 60 times, to nothing.
const endless = `#version 450\n#define M0\n${Array.from({ length: 60 }, (_, index) => `#define M${index + 1} M${index} M${index}\n`).join('')}M60\n`;

// The page's clock is the test's, and runs on until the worker has answered.
async function passTime(page, milliseconds, expected) {
  while (!expected.test(await page.textContent('#status'))) await page.clock.runFor(milliseconds);
}

pageTest('a compile that never ends leaves the page alive, gives way to the next edit, and is given up', {
  prepare: (page) => page.clock.install(),
}, async (page) => {
  await status(page);
  await typeOver(page, endless);
  await passTime(page, 5000, /Not translated/);
  await waitForText(page, '#messages', 'stopped after 30 seconds');

  await press(page, 'Try again');
  await page.clock.runFor(10);
  await typeOver(page, painting('vec4(0.125)'));
  assert.equal(await output(page), wgslOf(painting('vec4(0.125)')));
});
