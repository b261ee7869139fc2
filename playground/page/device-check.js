// Asks this browser's WebGPU, with all that its adapter offers, to make a pipeline of a translation.
/** @import { Outputs, Reflection } from 'spirv2wgsl' */
import { tryPipelines } from './trial-pipeline.js';

/** @typedef {{ tone: 'good' | 'bad' | 'quiet', text: string, details?: string }} Verdict */

/** @type {Promise<GPUDevice | undefined> | undefined} */
let sharedDevice;

/** The limits are getters of a prototype, which only `in` lists. @param {any} limits @returns {Record<string, number>} */
function copyLimits(limits) {
  /** @type {Record<string, number>} */
  const copy = {};
  for (const name in limits) copy[name] = limits[name];
  return copy;
}

async function requestDevice() {
  const adapter = await navigator.gpu?.requestAdapter();
  const device = await adapter?.requestDevice({
    requiredFeatures: /** @type {GPUFeatureName[]} */ ([...adapter.features]), requiredLimits: copyLimits(adapter.limits),
  });
  // A lost device reports no errors, so it would accept anything.
  device?.lost.then(() => { sharedDevice = undefined; });
  return device;
}

/** @param {GPUDevice} device @param {Reflection} reflection */
function shortfalls(device, { requiredFeatures, requiredLanguageFeatures, requiredLimits }) {
  const limits = copyLimits(device.limits);
  return [
    ...requiredFeatures.filter((name) => !device.features.has(name)),
    ...requiredLanguageFeatures.filter((name) => !navigator.gpu.wgslLanguageFeatures.has(name)),
    ...Object.entries(requiredLimits).filter(([name, need]) => need > limits[name])
      .map(([name, need]) => `${name}=${need} (it has ${limits[name]})`),
  ];
}

/** @param {GPUDevice} device @param {Outputs[]} modules @param {boolean} areLinked @returns {Promise<Verdict>} */
async function build(device, modules, areLinked) {
  const compiled = modules.map(({ wgsl, reflection }) => ({ reflection, module: device.createShaderModule({ code: wgsl }) }));
  const messages = (await Promise.all(compiled.map(({ module }) => module.getCompilationInfo()))).flatMap((info) => info.messages);
  const details = messages.map(({ type, lineNum, message }) => `${type} at line ${lineNum}: ${message}`).join('\n');
  if (messages.some(({ type }) => type === 'error')) return { tone: 'bad', text: 'This browser rejects the WGSL', details };
  const stages = compiled.flatMap((each) => each.reflection.entryPoints.map((entryPoint) => ({ ...each, entryPoint })));
  return tryPipelines(device, stages, areLinked).then(
    () => ({ tone: 'good', text: 'This device created the pipeline', details }),
    (error) => ({ tone: 'bad', text: 'This device cannot create the pipeline', details: error.message }));
}

/** @param {Outputs[]} modules @param {boolean} areLinked @returns {Promise<Verdict>} */
async function check(modules, areLinked) {
  const device = await (sharedDevice ??= requestDevice());
  if (!device) return { tone: 'quiet', text: 'Not tried: this browser has no WebGPU' };
  const lacking = new Set(modules.flatMap(({ reflection }) => shortfalls(device, reflection)));
  if (lacking.size) return { tone: 'bad', text: `This device lacks ${[...lacking].join(', ')}` };

  // The scope keeps errors out of the console, and holds the first cause where a layout was at fault.
  device.pushErrorScope('validation');
  const verdict = await build(device, modules, areLinked);
  const error = await device.popErrorScope();
  if (!sharedDevice) throw new Error('the device was lost');
  return error && verdict.text.includes('pipeline')
    ? { tone: 'bad', text: 'This device cannot create the pipeline', details: error.message } : verdict;
}

/** One check at a time: error scopes nest, and typing would pile up pipelines. @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {Outputs[]} modules @param {boolean} areLinked @param {() => boolean} isWanted
 * @returns {Promise<Verdict | undefined>}
 */
export function checkOnDevice(modules, areLinked, isWanted) {
  /** @type {Promise<Verdict | undefined>} */
  const verdict = queue.then(() => (isWanted() ? check(modules, areLinked) : undefined)).catch((error) => {
    sharedDevice = undefined;
    return { tone: 'quiet', text: `Not tried: this browser's WebGPU failed (${error.message})` };
  });
  queue = verdict;
  return verdict;
}
