// The child process that creates pipelines: on Dawn under Node, on wgpu and naga under Deno.
import { Buffer } from 'node:buffer';
import process from 'node:process';
import { serve } from '../differential/lib/server.mjs';
import { PipelineMaker } from './create.mjs';

const maker = new PipelineMaker(
  globalThis.Deno ? navigator.gpu : (await import(process.argv[2])).create(['backend=vulkan']),
);
if (!(await maker.gpu.requestAdapter())) throw new Error('there is no WebGPU adapter');
const answer = async (request) => Buffer.from(JSON.stringify(await maker.create(JSON.parse(request.toString()))));
await serve(answer, globalThis.Deno && ((bytes) => process.stdout.write(bytes)));
