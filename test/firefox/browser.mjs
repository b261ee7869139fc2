// A headless Firefox whose page answers requests. It is replaced when a shader hangs or crashes it.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import http from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ServerDied } from '../differential/lib/server.mjs';
import { driverEnvironment, root } from '../differential/lib/tools.mjs';

const TIMEOUT_SECONDS = 60;
const PAGE = '<!doctype html><title>spirv2wgsl</title><script type="module" src="/firefox/page.mjs"></script>';
const SCRIPTS = /^\/(firefox\/page|differential\/webgpu\/\w+)\.mjs$/;

function findFirefox() {
  const places = (process.env.PATH ?? '').split(path.delimiter);
  const candidates = ['firefox-esr', 'firefox'].flatMap((name) => places.map((place) => path.join(place, name)));
  const program = process.env.FIREFOX || candidates.find((file) => fs.existsSync(file));
  if (!program) throw new Error('install the Debian package firefox-esr, or set FIREFOX');
  return program;
}

// The preferences turn WebGPU on, and every request that Firefox would make by itself off.
function createProfile() {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'spirv2wgsl-firefox-'));
  const preferences = JSON.parse(fs.readFileSync(new URL('preferences.json', import.meta.url), 'utf8'));
  const lines = Object.entries(preferences).map((pair) => `user_pref(${pair.map((part) => JSON.stringify(part))});\n`);
  fs.writeFileSync(path.join(folder, 'user.js'), lines.join(''));
  return folder;
}

/** One run of the browser, with the server of its page. */
class Session {
  #server = http.createServer((request, response) => this.#serve(request, response).catch(() => response.destroy()));
  #profile = createProfile();
  #close = () => this.close();
  /** @type {import('node:child_process').ChildProcess | undefined} */
  #child;
  /** @type {http.ServerResponse} Held open until there is a job. */
  #idle;
  /** @type {{resolve: (answer: Uint8Array) => void, reject: (error: Error) => void}} */
  #waiting;
  /** @type {ServerDied | undefined} */
  #death;

  /** @param {string} driver */
  async open(driver) {
    process.on('exit', this.#close);
    await once(this.#server.listen(0, '127.0.0.1'), 'listening');
    const address = `http://127.0.0.1:${this.#server.address().port}/`;
    // In a process group of its own, so that its helper processes end with it.
    this.#child = spawn(findFirefox(), ['--headless', '--no-remote', '--profile', this.#profile, address], {
      detached: true,
      stdio: 'ignore',
      env: { ...driverEnvironment(driver), HOME: this.#profile, MOZ_CRASHREPORTER_DISABLE: '1' },
    });
    this.#child.on('error', (error) => this.#die(error.message));
    this.#child.on('exit', (status, signal) => this.#die(signal ?? `exit status ${status}`));
    await this.#answer();
  }

  /** @param {Uint8Array} job */
  ask(job) {
    this.#idle.end(job);
    return this.#answer();
  }

  close() {
    process.off('exit', this.#close);
    try {
      if (this.#child?.pid) process.kill(-this.#child.pid, 'SIGKILL');
    } catch (error) {
      if (error.code !== 'ESRCH') throw error;
    }
    this.#server.close().closeAllConnections();
    fs.rmSync(this.#profile, { recursive: true, force: true, maxRetries: 5 });
  }

  /** @returns {Promise<Uint8Array>} */
  #answer() {
    if (this.#death) return Promise.reject(this.#death);
    const timer = setTimeout(() => this.#die(`no result in ${TIMEOUT_SECONDS} s`), TIMEOUT_SECONDS * 1000);
    return new Promise((resolve, reject) => (this.#waiting = { resolve, reject })).finally(() => clearTimeout(timer));
  }

  /** @param {string} cause */
  #die(cause) {
    this.#waiting.reject((this.#death ??= new ServerDied(cause)));
  }

  /** @param {http.IncomingMessage} request @param {http.ServerResponse} response */
  async #serve(request, response) {
    const { url } = request,
      body = await buffer(request);
    if (url === '/exchange') {
      this.#idle = response;
      this.#waiting.resolve(body);
    } else if (url === '/failure') {
      this.#die(body.toString());
    } else if (SCRIPTS.test(url)) {
      response.setHeader('content-type', 'text/javascript').end(fs.readFileSync(path.join(root, 'test', url)));
    } else if (url === '/') {
      response.setHeader('content-type', 'text/html').end(PAGE);
    } else {
      response.writeHead(404).end();
    }
  }
}

/** A `Channel` of ../differential/lib/implementations.mjs. */
export class Firefox {
  /** @type {Session | undefined} */
  #session;

  /** @param {string} driver The Vulkan driver to run over. */
  constructor(driver) {
    this.driver = driver;
  }

  /** @param {Uint8Array} job */
  async ask(job) {
    if (!this.#session) {
      this.#session = new Session();
      // A browser that cannot start is no verdict on any shader.
      await this.#session.open(this.driver).catch((error) => {
        throw new Error(`Firefox does not start: ${error.message}`);
      });
    }
    return this.#session.ask(job).catch((error) => {
      this.stop();
      throw error;
    });
  }

  stop() {
    this.#session?.close();
    this.#session = undefined;
  }
}
