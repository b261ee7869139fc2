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

export class Implementation {
  /** @type {Map<string, Channel>} */
  #channels = new Map();

  /**
   * @param {string} name
   * @param {(driver: string) => Channel} open Makes the channel to the implementation over a Vulkan driver.
   * @param {(job: any) => string | {lacking: string}} driverFor
   */
  constructor(name, open, driverFor) {
    this.name = name;
    this.open = open;
    this.driverFor = driverFor;
  }

  /** @param {Needs} job @returns {Promise<Answer>} */
  async ask(job) {
    const driver = this.driverFor(job);
    if (typeof driver !== 'string') return driver;
    if (!this.#channels.has(driver)) this.#channels.set(driver, this.open(driver));
    const channel = this.#channels.get(driver);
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
    for (const channel of this.#channels.values()) channel.stop();
  }
}

/** @param {string} script */
function dawn(script) {
  installDawn();
  const open = (driver) => new Server(process.execPath, [script, 'webgpu'], driverEnvironment(driver));
  // SwiftShader has no halves, and Dawn does not accept Debian 12's lavapipe.
  return new Implementation('Dawn', open, ({ requiredFeatures }) => {
    if (!requiredFeatures?.includes('shader-f16')) return 'swiftShader';
    return installLavapipe26() ? 'lavapipe26' : { lacking: 'shader-f16 without lavapipe 26' };
  });
}

/** Another driver tells a fault of naga from one of lavapipe. @param {{nagaDriver?: string}} job */
export const nagaDriverFor = ({ nagaDriver }) => process.env.NAGA_DRIVER || nagaDriver || 'lavapipe';

/** @param {string} script */
function naga(script) {
  const deno = [installDeno(), 'run', '--allow-all', '--no-config', '--no-lock', '--unstable-webgpu', script];
  // Deno cannot write to an inherited descriptor, so the reply channel becomes its standard output.
  const open = (driver) =>
    new Server('sh', ['-c', 'exec "$@" >&3', 'sh', ...deno], {
      ...driverEnvironment(driver),
      DENO_NO_UPDATE_CHECK: '1',
      NO_COLOR: '1',
    });
  return new Implementation('naga', open, nagaDriverFor);
}

const MAKERS = { dawn, naga };

/**
 * @param {string} script The path of what the child processes run.
 * @param {string} [only] The value of `--only`.
 * @returns {Implementation[]}
 */
export function implementationsOf(script, only) {
  if (only !== undefined && !Object.hasOwn(MAKERS, only)) throw new Error(`--only takes dawn or naga, not ${only}`);
  return (only ? [only] : Object.keys(MAKERS)).map((name) => MAKERS[name](script));
}
