// Serves a folder on the loopback address, and opens it in Chromium.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs/promises';
import http from 'node:http';
import path from 'node:path';
import { chromium } from 'playwright-core';

const MEDIA_TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
export const FLAGS = [
  // A WebGPU canvas stays blank unless the compositor is on SwiftShader's Vulkan too.
  '--enable-unsafe-webgpu', '--use-webgpu-adapter=swiftshader', '--enable-features=Vulkan', '--use-vulkan=swiftshader',
  '--use-angle=swiftshader', '--disable-quic', '--no-first-run',
  '--disable-background-networking', '--disable-component-update', '--disable-sync',
];

async function serve(folder) {
  const server = http.createServer((request, response) => {
    const file = path.join(folder, path.normalize(request.url).replace(/\/$/, '/index.html'));
    fs.readFile(file).then(
      (bytes) => response.writeHead(200, { 'Content-Type': MEDIA_TYPES[path.extname(file)] ?? 'application/octet-stream' }).end(bytes),
      () => response.writeHead(404).end());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.unref();
}

export async function startSite(folder, flags = FLAGS) {
  const server = await serve(folder);
  const url = `http://127.0.0.1:${server.address().port}/`;
  const executablePath = process.env.CHROMIUM || execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath, args: flags });
  return {
    url,
    // `prepare` runs before the page loads. `problems` collects its uncaught errors and its console's.
    async open({ prepare, ...settings } = {}) {
      const page = await browser.newPage(settings);
      const problems = [];
      page.on('pageerror', (error) => problems.push(error.message));
      page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
      await prepare?.(page);
      await page.goto(url);
      return { page, problems };
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
