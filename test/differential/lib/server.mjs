// A long-lived child process that answers requests, and is replaced when a shader hangs or crashes it.
// native/channel.h describes the framing.
import { Buffer } from 'node:buffer';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import process from 'node:process';
import { fileURLToPath } from 'node:url';

// Drivers leak a little with each pipeline.
const REQUESTS_PER_PROCESS = 2000;

const children = new Set();
process.on('exit', () => children.forEach((child) => child.kill('SIGKILL')));

export class ServerDied extends Error {}

const word = (value) => new Uint8Array(Uint32Array.of(value).buffer);

const frame = (message) => Buffer.concat([word(message.length), message]);

async function* messagesFrom(stream) {
  let pending = Buffer.alloc(0);
  for await (const chunk of stream) {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= 4 && pending.length >= 4 + pending.readUInt32LE(0)) {
      const end = 4 + pending.readUInt32LE(0);
      yield pending.subarray(4, end);
      pending = pending.subarray(end);
    }
  }
}

// The other end, for a child written in JavaScript.
export async function serve(answer, write = (bytes) => fs.writeFileSync(3, bytes)) {
  const reply = (message) => write(frame(message));
  reply(Buffer.alloc(0));
  for await (const request of messagesFrom(process.stdin)) reply(await answer(request));
  process.exit();
}

// Numbers become words; byte arrays and strings become blobs.
export function encodeValues(values) {
  return Buffer.concat(
    values.flatMap((value) => {
      if (typeof value === 'number') return [word(value)];
      const bytes = typeof value === 'string' ? Buffer.from(`${value}\0`) : value;
      return [word(bytes.length), bytes, new Uint8Array(-bytes.length & 3)];
    }),
  );
}

export function decodeBlobs(message) {
  const blobs = [];
  for (let at = 0; at < message.length; at += 4 + ((blobs.at(-1).length + 3) & ~3)) {
    blobs.push(message.subarray(at + 4, at + 4 + message.readUInt32LE(at)));
  }
  return blobs;
}

export class Server {
  static timeoutSeconds = 30;

  #start;
  #child;
  #closed;
  #replies;
  #errors;
  #served;

  constructor(command, parameters, environment) {
    // SwiftShader reads SwiftShader.ini from the working directory.
    const folder = fileURLToPath(new URL('.', import.meta.url));
    this.#start = () =>
      spawn(command, parameters, { cwd: folder, env: environment, stdio: ['pipe', 'ignore', 'pipe', 'pipe'] });
  }

  async ask(message) {
    if (this.#served === REQUESTS_PER_PROCESS) this.stop();
    if (!this.#child) await this.#launch();
    this.#served++;
    this.#errors = '';
    this.#child.stdin.write(frame(message));
    return this.#reply();
  }

  stop() {
    this.#child?.kill('SIGKILL');
    children.delete(this.#child);
    this.#child = undefined;
  }

  // A child's first, empty reply says that it is ready. One that cannot start is no verdict on any shader.
  async #launch() {
    const child = (this.#child = this.#start());
    children.add(child);
    this.#served = 0;
    this.#errors = '';
    this.#closed = new Promise((resolve) =>
      child.on('close', (status, signal) => resolve(signal ?? `exit status ${status}`)),
    );
    this.#replies = messagesFrom(child.stdio[3]);
    child.stderr.on('data', (text) => {
      this.#errors += text;
    });
    child.stdin.on('error', () => {}); // its end shows as the end of its replies
    await this.#reply().catch((error) => {
      throw new Error(`${child.spawnargs.join(' ')} does not start: ${error.message}`);
    });
  }

  async #reply() {
    const child = this.#child;
    const timer = setTimeout(() => child.kill('SIGKILL'), Server.timeoutSeconds * 1000);
    const { value, done } = await this.#replies.next();
    clearTimeout(timer);
    if (!done) return value;
    const ending = await this.#closed;
    const message = child.killed
      ? `no result in ${Server.timeoutSeconds} s`
      : `${ending} ${this.#errors.trim().slice(-400)}`;
    this.stop();
    throw new ServerDied(message.replace(/\s+/g, ' ').trim());
  }
}
