// The child process that executes the jobs of lib/webgpu.mjs.
import { openGpu, serveJobs } from './child.mjs';
import { openFullDevice } from './device.mjs';
import { execute } from './execute.mjs';

const gpu = await openGpu();
const device = await openFullDevice(gpu);
await serveJobs((job) => execute(gpu, device, job));
