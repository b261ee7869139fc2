// Opens devices, and finds out whether work on one failed, in any of the ways that implementations report that.

/**
 * @typedef {object} Needs What the reflection asks of an implementation.
 * @property {string[]} [requiredFeatures]
 * @property {string[]} [requiredLanguageFeatures]
 * @property {Record<string, number>} [requiredLimits]
 */

/**
 * @param {GPU} gpu
 * @param {GPUAdapter | GPUDevice} offer
 * @param {Needs} needs
 * @returns {string | undefined} The name of a feature or limit that is needed and not offered.
 */
export function lackOf(gpu, offer, { requiredFeatures = [], requiredLanguageFeatures = [], requiredLimits = {} }) {
  return (
    requiredFeatures.find((feature) => !offer.features.has(feature)) ??
    requiredLanguageFeatures.find((feature) => !gpu.wgslLanguageFeatures.has(feature)) ??
    Object.keys(requiredLimits).find((name) => !(requiredLimits[name] <= offer.limits[name]))
  );
}

/** @param {GPU} gpu */
export async function adapterOf(gpu) {
  const adapter = await gpu?.requestAdapter();
  if (!adapter) throw new Error('there is no WebGPU adapter');
  return adapter;
}

/** A device with all that the adapter has. @param {GPU} gpu */
export async function openFullDevice(gpu) {
  const adapter = await adapterOf(gpu);
  const requiredLimits = {};
  for (const name in adapter.limits) requiredLimits[name] = adapter.limits[name];
  return adapter.requestDevice({ requiredFeatures: [...adapter.features], requiredLimits });
}

/** A lost device reports no errors, so only a value that comes back shows it alive. @param {GPUDevice} device */
async function echoes(device) {
  const buffer = device.createBuffer({ size: 4, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  device.queue.writeBuffer(buffer, 0, Uint32Array.of(1));
  device.queue.submit([]);
  await buffer.mapAsync(GPUMapMode.READ);
  const [word] = new Uint32Array(buffer.getMappedRange());
  buffer.destroy();
  return word === 1;
}

/**
 * Runs `work`, which must leave no error and a living device.
 * @param {GPUDevice} device
 * @param {() => void} work
 * @returns {Promise<{rejection: string, isLost?: boolean} | undefined>}
 */
export async function failureOf(device, work) {
  const scopes = ['out-of-memory', 'internal', 'validation'];
  for (const scope of scopes) device.pushErrorScope(scope);
  let thrown;
  try {
    work();
  } catch (error) {
    thrown = error; // WebGPU throws for a value that is not of its enumeration
  }
  const errors = await Promise.all(scopes.map(() => device.popErrorScope().catch((error) => error)));
  const rejection = [...errors, thrown].find(Boolean)?.message;
  if (await echoes(device).catch(() => false)) return rejection === undefined ? undefined : { rejection };
  return { rejection: `the device is lost${rejection ? `: ${rejection}` : ''}`, isLost: true };
}
