// Runs in Firefox. Each request carries the answer to the last job, and its response is the next job.
import { openFullDevice } from '../differential/webgpu/device.mjs';
import { execute } from '../differential/webgpu/execute.mjs';
import { decode, encode } from '../differential/webgpu/wire.mjs';

try {
  const device = await openFullDevice(navigator.gpu);
  for (let body = new Uint8Array(); ;) {
    const response = await fetch('/exchange', { method: 'POST', body });
    body = encode(await execute(navigator.gpu, device, decode(new Uint8Array(await response.arrayBuffer()))));
  }
} catch (error) {
  await fetch('/failure', { method: 'POST', body: String(error) });
}
