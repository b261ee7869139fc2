// Opens the playground in Chromium, and uses it as a person does.
import assert from 'node:assert/strict';
import path from 'node:path';
import { after, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { FLAGS, startSite } from '../lib/browser.mjs';
import { inRepository, readText } from '../lib/files.mjs';

// The page has no canvas, and drawing it through SwiftShader would take most of the tests' time.
export const site = await startSite(inRepository('playground/dist'), [...FLAGS, '--disable-gpu-compositing', '--disable-gpu-rasterization']);
after(site.close);

// The format of docs/playground.md, written without the page's own code.
export const fragmentOf = (workspace) => `#v1.${gzipSync(JSON.stringify(workspace)).toString('base64url')}`;

export const waitForText = (page, selector, hasText) => page.locator(selector).filter({ hasText, visible: true }).first().waitFor();
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const fileNames = (page) => page.locator('#files .name').allTextContents();
export const lineWith = (page, editor, hasText) => page.locator(`${editor} .cm-line`, { hasText }).first();
export const marked = async (page, editor) => (await page.locator(`${editor} .counterpart`).allTextContents()).map((text) => text.trim());
export const faultyFields = (page) => page.locator('#options [aria-invalid]').evaluateAll((fields) => fields.map(({ name }) => name));

export async function status(page) {
  await page.waitForFunction(() => !document.querySelector('#status.busy'));
  return page.textContent('#status');
}

export async function verdict(page) {
  await page.waitForFunction(() => !document.querySelector('#status.busy, #verdict.busy'));
  return page.textContent('#verdict');
}

// An editor draws only the lines in sight, so the whole output comes by the Copy button.
export async function output(page) {
  await status(page);
  assert.equal(await page.isEnabled('#copy'), true, await page.textContent('#messages'));
  return page.evaluate(() => {
    document.querySelector('#copy').click();
    return navigator.clipboard.readText();
  });
}

export async function saved(page, selector) {
  const [download] = await Promise.all([page.waitForEvent('download'), page.click(selector)]);
  return { name: download.suggestedFilename(), text: readText(await download.path()) };
}

export const upload = (files) =>
  Object.entries(files).map(([name, contents]) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(contents) }));

export async function choose(page, files, shownName = Object.keys(files)[0]) {
  await page.setInputFiles('#picker', upload(files));
  await waitForText(page, '#source-title', shownName);
}

export function drop(page, files, selector = 'body') {
  return page.evaluate(([files, selector]) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of files) dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
    document.querySelector(selector).dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, [Object.entries(files).map(([name, contents]) => [name, [...Buffer.from(contents)]]), selector]);
}

export async function setOptions(page, line, selector = '#option-line') {
  await page.fill(selector, line);
  await page.keyboard.press('Enter');
  return status(page);
}

export async function openExample(page, hasText) {
  await page.selectOption('#examples', { label: await page.locator('#examples option', { hasText }).textContent() });
}

// The page starts from a link to `files`, if there are any. Only a test with `hasGpu` pays for a device. Whatever the
// test does, the page must log no error, and ask for nothing but its own files.
export function pageTest(title, { files, hasGpu, prepare, expectedProblem, ...settings }, body) {
  test(title, { timeout: 120_000 }, async (context) => {
    const requests = [];
    const { page, problems } = await site.open({
      viewport: { width: 1440, height: 860 },
      permissions: ['clipboard-read', 'clipboard-write'],
      ...settings,
      async prepare(page) {
        page.context().on('request', (request) => requests.push(request));
        if (!hasGpu) await page.addInitScript('delete Navigator.prototype.gpu');
        if (files) {
          await page.addInitScript(
            `if (location.href === '${site.url}' && !sessionStorage.length) history.replaceState(null, '', '${fragmentOf({ files })}')`);
        }
        await prepare?.(page);
      },
    });
    context.after(() => page.context().close());
    await body(page);
    assert.deepEqual(problems.filter((problem) => !expectedProblem?.test(problem)), []);
    for (const request of requests) {
      const { origin, pathname, search } = new URL(request.url());
      assert.deepEqual([request.method(), `${origin}/`, search], ['GET', site.url, '']);
      assert.match(path.extname(pathname), /^(|\.html|\.css|\.js|\.wasm|\.png)$/);
    }
  });
}
