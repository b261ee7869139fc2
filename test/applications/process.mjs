// The child process that creates and runs the pipelines of a project.
import { openGpu, serveJobs } from '../differential/webgpu/child.mjs';
import { adapterOf, lackOf } from '../differential/webgpu/device.mjs';
import { chain, draw } from './execute.mjs';
import { create } from './sharing.mjs';

const gpu = await openGpu();
await adapterOf(gpu); // without one, the test cannot work, and no pipeline is at fault
const devices = new Map();

// Each device has nothing but the job's needs.
await serveJobs(async (job) => {
  const key = JSON.stringify([job.application, job.needs]);
  if (!devices.has(key)) {
    const adapter = await adapterOf(gpu);
    const lacking = lackOf(gpu, adapter, job.needs);
    if (lacking) return { lacking };
    const { requiredFeatures, requiredLimits } = job.needs;
    devices.set(key, { device: await adapter.requestDevice({ requiredFeatures, requiredLimits }), groups: new Map() });
  }
  return { create, draw, chain }[job.kind](devices.get(key), job);
});
