// The child process that creates pipelines.
import { openGpu, serveJobs } from '../differential/webgpu/child.mjs';
import { adapterOf } from '../differential/webgpu/device.mjs';
import { PipelineMaker } from './create.mjs';

const maker = new PipelineMaker(await openGpu());
await adapterOf(maker.gpu); // without one, the test cannot work, and no module is at fault
await serveJobs((job) => maker.create(job));
