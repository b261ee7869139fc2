// The implementations of WebGPU, each a child process that runs a given script.
import { decode, encode } from '../webgpu/wire.mjs';
import { Server, ServerDied } from './server.mjs';
import { driverEnvironment, installDawn, installDeno, installLavapipe26 } from './tools.mjs';

/**
 * @typedef {object} Answer
 * @property {Map<string, Uint8Array>[]} [results] For each round, the bytes of each output.
 * @property {string} [lacking] The feature or limit that keeps the job from being tried.
 * @property {string} [rejection]
 * @property {boolean} [isLost] Whether the device went with the job.
 *
 * @typedef {object} Channel
 * @property {(request: Uint8Array) => Promise<Uint8Array>} ask
 * @property {() => void} stop The next request starts afresh.
 *
 * @typedef {import('../webgpu/device.mjs').Needs} Needs
 */

export const NO_HALVES = 'shader-f16, for want of lavapipe 26';

export class Implementation {
  /** @param {string} name @param {Channel} channel */
  constructor(name, channel) {
    this.name = name;
    this.channel = channel;
  }

  /** @param {Needs} job @returns {Promise<Answer>} */
  ask(job) {
    return this.askOn(this.channel, job);
  }

  /** @param {Channel} channel @param {Needs} job @returns {Promise<Answer>} */
  async askOn(channel, job) {
    try {
      const answer = decode(await channel.ask(encode(job)));
      if (answer.isLost) channel.stop();
      return answer;
    } catch (error) {
      if (!(error instanceof ServerDied)) throw error;
      return { rejection: `the process ends: ${error.message}`, isLost: true };
    }
  }

  stop() {
    this.channel.stop();
  }
}

// Dawn does not accept Debian 12's lavapipe, and SwiftShader has no halves. So those go to a second process.
class Dawn extends Implementation {
  #start;
  #halves;

  /** @param {string} script */
  constructor(script) {
    installDawn();
    const start = (driver) => new Server(process.execPath, [script, 'webgpu'], driverEnvironment(driver));
    super('Dawn', start('swiftShader'));
    this.#start = start;
  }

  /** @param {Needs} job */
  async ask(job) {
    if (!job.requiredFeatures?.includes('shader-f16')) return super.ask(job);
    if (!installLavapipe26()) return { lacking: NO_HALVES };
    return this.askOn((this.#halves ??= this.#start('lavapipe26')), job);
  }

  stop() {
    super.stop();
    this.#halves?.stop();
  }
}

/** @param {string} script */
function naga(script) {
  const deno = [installDeno(), 'run', '--allow-all', '--no-config', '--no-lock', '--unstable-webgpu', script];
  const environment = { ...driverEnvironment('lavapipe'), DENO_NO_UPDATE_CHECK: '1', NO_COLOR: '1' };
  // Deno cannot write to an inherited descriptor, so the reply channel becomes its standard output.
  return new Implementation('naga', new Server('sh', ['-c', 'exec "$@" >&3', 'sh', ...deno], environment));
}

const MAKERS = { dawn: (script) => new Dawn(script), naga };

/**
 * @param {string} script The path of what the child processes run.
 * @param {string} [only] The value of `--only`.
 * @returns {Implementation[]}
 */
export function implementationsOf(script, only) {
  if (only !== undefined && !Object.hasOwn(MAKERS, only)) throw new Error(`--only takes dawn or naga, not ${only}`);
  return (only ? [only] : Object.keys(MAKERS)).map((name) => MAKERS[name](script));
}
