// What a child process needs to answer jobs: on Dawn under Node, on wgpu and naga under Deno.
import process from 'node:process';
import { serve } from '../lib/server.mjs';
import { decode, encode } from './wire.mjs';

/** @returns {Promise<GPU>} */
export async function openGpu() {
  if (globalThis.Deno) return navigator.gpu;
  // The name is an argument, or Deno would resolve the package before it starts.
  const { create, globals } = await import(process.argv[2]);
  // Dawn ends the process if its GPU object is collected.
  Object.assign(globalThis, globals, { keptGpu: create(['backend=vulkan']) });
  return globalThis.keptGpu;
}

/** @param {(job: any) => Promise<object>} answer */
export const serveJobs = (answer) =>
  serve(
    async (request) => encode(await answer(decode(request))),
    globalThis.Deno && ((bytes) => process.stdout.write(bytes)),
  );
