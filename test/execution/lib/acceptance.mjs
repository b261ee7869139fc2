// Checks that Dawn accepts WGSL without a message. Its null backend has every feature, and SwiftShader does not.
import { installDawn } from '../../differential/lib/tools.mjs';
import { Different } from '../../differential/lib/verdicts.mjs';

async function openDevice() {
  installDawn();
  const { create } = await import('webgpu');
  // Dawn ends the process if its GPU object is collected.
  globalThis.keptGpu = create(['backend=null']);
  const adapter = await globalThis.keptGpu.requestAdapter();
  return adapter.requestDevice({ requiredFeatures: [...adapter.features] });
}

let opening;

export async function requireAcceptance(code) {
  const device = await (opening ??= openDevice());
  device.pushErrorScope('validation'); // keeps Dawn from printing the messages too
  const module = device.createShaderModule({ code });
  const [, { messages }] = await Promise.all([device.popErrorScope(), module.getCompilationInfo()]);
  for (const { type, lineNum, message } of messages)
    throw new Different(`Dawn's ${type} at line ${lineNum}: ${message}`);
}
