// Times a kernel's WGSL on Dawn, in this process.
import { installDawn } from '../../test/differential/lib/tools.mjs';
import { openFullDevice } from '../../test/differential/webgpu/device.mjs';

/**
 * @typedef {object} Timing
 * @property {number} time the least CPU time of a dispatch, in milliseconds
 * @property {ArrayBuffer} written what the first dispatch left in the output
 *
 * @typedef {GPUBindGroupLayoutEntry & {source: {role: string, binding: number}}} Entry of the reflection
 */

const cpuTime = () => (process.cpuUsage().user + process.cpuUsage().system) / 1e3;

/** Bounds checks are off, since any WGSL pays for those. @returns {Promise<GPUDevice>} */
export async function openDawn() {
  const { create, globals } = await import(installDawn());
  const keptGpu = create(['backend=vulkan', 'enable-dawn-features=disable_robustness']);
  // Dawn ends the process if its GPU object is collected.
  Object.assign(globalThis, globals, { keptGpu });
  return openFullDevice(keptGpu);
}

/**
 * @param {GPUDevice} device
 * @param {GPUBuffer} source
 * @param {number} size
 * @returns {Promise<ArrayBuffer>}
 */
async function read(device, source, size) {
  const copy = device.createBuffer({ size, usage: GPUBufferUsage.MAP_READ | GPUBufferUsage.COPY_DST });
  const encoder = device.createCommandEncoder();
  encoder.copyBufferToBuffer(source, 0, copy, 0, size);
  device.queue.submit([encoder.finish()]);
  await copy.mapAsync(GPUMapMode.READ);
  return copy.getMappedRange().slice(0);
}

/** To await the queue would add Node's polling to the CPU time. @returns {void} */
function sleepUntilIdle() {
  for (let before = -Infinity; cpuTime() - before > 1;) {
    before = cpuTime();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 120);
  }
}

/**
 * @param {GPUDevice} device
 * @param {string} code
 * @param {Entry[]} entries
 * @param {import('./ggml.mjs').Kernel} kernel
 * @param {number} repeats
 * @returns {Promise<Timing>}
 */
export async function timeOnDawn(device, code, entries, kernel, repeats) {
  const { STORAGE, UNIFORM, COPY_SRC, COPY_DST } = GPUBufferUsage;
  const buffers = entries.map(({ source }) => {
    const data = source.role === 'push-constants' ? Uint32Array.from(kernel.push) : kernel.buffers[source.binding];
    const size = Math.ceil(data.byteLength / 256) * 256;
    const buffer = device.createBuffer({ size, usage: STORAGE | UNIFORM | COPY_SRC | COPY_DST });
    device.queue.writeBuffer(buffer, 0, data);
    return buffer;
  });
  const layout = device.createBindGroupLayout({ entries });
  const group = device.createBindGroup({
    layout,
    entries: entries.map(({ binding }, i) => ({ binding, resource: { buffer: buffers[i] } })),
  });
  const pipeline = await device.createComputePipelineAsync({
    layout: device.createPipelineLayout({ bindGroupLayouts: [layout] }),
    compute: { module: device.createShaderModule({ code }) },
  });
  const dispatch = async () => {
    const encoder = device.createCommandEncoder();
    const pass = encoder.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, group);
    pass.dispatchWorkgroups(...kernel.groups);
    pass.end();
    const commands = encoder.finish();
    const start = cpuTime();
    device.queue.submit([commands]);
    sleepUntilIdle();
    await device.queue.onSubmittedWorkDone();
    return cpuTime() - start;
  };
  await dispatch();
  const output = buffers[entries.findIndex(({ source }) => source.binding === kernel.output)];
  const written = await read(device, output, kernel.buffers[kernel.output].byteLength);
  let time = Infinity;
  for (let run = 0; run < repeats; run++) time = Math.min(time, await dispatch());
  for (const buffer of buffers) buffer.destroy();
  return { time, written };
}
