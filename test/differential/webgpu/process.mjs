// The child process that executes the jobs of lib/webgpu.mjs.
import { openGpu, serveJobs } from './child.mjs';
import { openFullDevice, openTargetDevice } from './device.mjs';
import { execute } from './execute.mjs';

const gpu = await openGpu();
const devices = new Map();

async function open(job) {
  return job.target ? openTargetDevice(gpu, job.target, job) : { device: await openFullDevice(gpu) };
}

await serveJobs(async (job) => {
  const { target, requiredFeatures, requiredLimits } = job;
  const key = target && JSON.stringify([target, requiredFeatures, requiredLimits]);
  if (!devices.has(key)) devices.set(key, await open(job));
  const { device, ...failure } = devices.get(key);
  return device ? execute(gpu, device, job) : failure;
});
