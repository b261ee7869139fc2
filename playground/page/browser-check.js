// Asks this browser's WebGPU whether it accepts a translation.
/** @import { Outputs } from 'spirv2wgsl' */

/** @typedef {{ state: 'accepted' | 'rejected' | 'unknown', text: string }} Verdict */

/** @type {Promise<GPUDevice | undefined> | undefined} */
let sharedDevice;

async function requestDevice() {
  const adapter = await navigator.gpu?.requestAdapter();
  const device = await adapter?.requestDevice({ requiredFeatures: /** @type {GPUFeatureName[]} */ ([...adapter.features]) });
  // A lost device reports no errors, so it would accept anything.
  device?.lost.then(() => { sharedDevice = undefined; });
  return device;
}

/** @param {Outputs} outputs @returns {Promise<Verdict>} */
async function compile({ wgsl, reflection }) {
  const device = await (sharedDevice ??= requestDevice());
  if (!device) return { state: 'unknown', text: 'This browser has no WebGPU to check the WGSL with' };
  const lacking = [
    ...reflection.requiredFeatures.filter((name) => !device.features.has(name)),
    ...reflection.requiredLanguageFeatures.filter((name) => !navigator.gpu.wgslLanguageFeatures.has(name)),
  ];
  if (lacking.length) return { state: 'rejected', text: `This browser lacks ${lacking.join(', ')}` };

  // The scope keeps a rejection out of the console.
  device.pushErrorScope('validation');
  const module = device.createShaderModule({ code: wgsl });
  const [error, { messages }] = await Promise.all([device.popErrorScope(), module.getCompilationInfo()]);
  const details = messages.map(({ type, lineNum, message }) => `${type} at line ${lineNum}: ${message}`).join('; ');
  if (error) return { state: 'rejected', text: `This browser rejects the WGSL: ${details || error.message}` };
  return { state: 'accepted', text: `This browser accepts the WGSL${details && `, with a ${details}`}` };
}

/** @param {Outputs} outputs @returns {Promise<Verdict>} */
export function checkInBrowser(outputs) {
  return compile(outputs).catch((error) => ({ state: 'unknown', text: `This browser's WebGPU failed: ${error.message}` }));
}
