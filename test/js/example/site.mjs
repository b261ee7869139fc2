// Runs a copy of examples/sprites under Vite, and receives what a browser draws there.
import { EventEmitter, once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { startSite } from '../lib/browser.mjs';
import { inRepository, newFolder, writeFile } from '../lib/files.mjs';

const LOOPBACK = { host: '127.0.0.1', port: 0 };
const TIMEOUT_SECONDS = 120;

// With the packages linked, as `npm install` does it.
export function copyExample() {
  const folder = newFolder();
  fs.cpSync(inRepository('examples/sprites'), folder, { recursive: true, filter: (file) => !/[/\\](node_modules|dist)$/.test(file) });
  fs.mkdirSync(path.join(folder, 'node_modules'));
  fs.symlinkSync(inRepository('js'), path.join(folder, 'node_modules/spirv2wgsl'));
  fs.symlinkSync(inRepository('node_modules/@webgpu'), path.join(folder, 'node_modules/@webgpu'));
  return folder;
}

// Runs in the page. A canvas can be read only until its frame is presented, so this copies it as the frame is submitted.
function reportFromPage() {
  const post = (kind, body) => fetch(`/report/${kind}`, { method: 'POST', body });
  const { submit } = GPUQueue.prototype;
  GPUQueue.prototype.submit = function (commands) {
    submit.call(this, commands);
    const canvas = document.querySelector('canvas'), copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
    copy.drawImage(canvas, 0, 0);
    post('picture', copy.getImageData(0, 0, canvas.width, canvas.height).data);
  };
  new MutationObserver(() => /Error/.test(document.body?.textContent) && post('failure', document.body.textContent))
    .observe(document, { childList: true, subtree: true });
}

function reporter(reports) {
  const listen = ({ middlewares }) => void middlewares.use('/report', async (request, response) => {
    const body = await buffer(request);
    response.end();
    reports.emit('report', request.url === '/picture' ? body : new Error(body.toString()));
  });
  return {
    name: 'reporter',
    transformIndexHtml: () => [{ tag: 'script', children: `(${reportFromPage})()` }],
    configureServer: listen,
    configurePreviewServer: listen,
  };
}

// `mode` is 'dev' or 'build'. `pictureAfter(action)` is the next that the page draws, or fails with the error that it shows.
export async function serveExample(root, mode, ...plugins) {
  const { build, createServer, preview } = await import('vite');
  const reports = new EventEmitter();
  const config = { root, logLevel: 'warn', plugins: [reporter(reports), ...plugins], server: LOOPBACK, preview: LOOPBACK };
  if (mode === 'build') await build(config);
  const server = mode === 'build' ? await preview(config) : await (await createServer(config)).listen();
  return {
    url: server.resolvedUrls.local[0],
    close: () => server.close(),
    async pictureAfter(action) {
      const [[report]] = await Promise.all([once(reports, 'report', { signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000) }), action()]);
      if (report instanceof Error) throw report;
      return report;
    },
  };
}

// An empty page, which closes with the test.
export async function openChromium(context) {
  const site = await startSite(path.dirname(writeFile('index.html', '<link rel="icon" href="data:,">')));
  context.after(site.close);
  return site.open();
}
