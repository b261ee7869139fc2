// Opens devices, and finds out whether work on one failed, in any of the ways that implementations report that.

/**
 * @typedef {object} Needs What the reflection asks of an implementation.
 * @property {string[]} [requiredFeatures]
 * @property {string[]} [requiredLanguageFeatures]
 * @property {Record<string, number>} [requiredLimits]
 *
 * @typedef {object} Target What the translator was told of the device.
 * @property {string} featureLevel
 * @property {string[]} features
 * @property {Record<string, number>} limits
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

/** @param {GPU} gpu @param {string} [featureLevel] */
export async function adapterOf(gpu, featureLevel = 'core') {
  const adapter = await gpu?.requestAdapter({ featureLevel });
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

/**
 * A device with no more than the target has, which must be enough for what the reflection asks.
 * @param {GPU} gpu
 * @param {Target} target
 * @param {Needs} needs
 * @returns {Promise<{device?: GPUDevice, lacking?: string, rejection?: string}>}
 */
export async function openTargetDevice(gpu, { featureLevel, features, limits }, needs) {
  const adapter = await adapterOf(gpu, featureLevel);
  const lacking = lackOf(gpu, adapter, needs);
  if (lacking) return { lacking };
  const device = await adapter.requestDevice({
    requiredFeatures: features.filter((feature) => adapter.features.has(feature)),
    requiredLimits: Object.fromEntries(
      Object.entries(limits)
        .filter(([name]) => name in adapter.limits)
        .map(([name, value]) => [name, Math.min(value, adapter.limits[name])]),
    ),
  });
  // wgpu has no compatibility mode, and gives a core device.
  const isCore = device.features.has('core-features-and-limits');
  if (!globalThis.Deno && isCore !== (featureLevel === 'core' || features.includes('core-features-and-limits')))
    return { rejection: `the device is not of the level ${featureLevel}` };
  const excess = lackOf(gpu, device, needs);
  return excess ? { rejection: `the reflection asks for ${excess}, beyond the target` } : { device };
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
