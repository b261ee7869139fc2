// Compiles every .wgsl file of a folder, on Dawn under Node or on naga under Deno, and lists the complaints in a file.
import fs from 'node:fs';
import process from 'node:process';

const [folder, report] = process.argv.slice(2);
const gpu = globalThis.Deno ? navigator.gpu : (await import('webgpu')).create(['backend=null']);
globalThis.keptAlive = gpu;
const adapter = await gpu.requestAdapter();
const wanted = /shader-f16|dual-source|clip-distances|^subgroups$|primitive-index|texture-formats-tier|bgra8unorm/;
const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features].filter((feature) => wanted.test(feature)) });

const seen = new Set(), complaints = [];
for (const name of fs.readdirSync(folder).filter((file) => file.endsWith('.wgsl'))) {
  const code = fs.readFileSync(`${folder}/${name}`, 'utf8');
  // naga is excused from the extensions that it lacks.
  if (seen.has(code) || (globalThis.Deno && /^enable (subgroups|clip_distances|primitive_index);/m.test(code))) continue;
  seen.add(code);
  device.pushErrorScope('validation');
  const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
  const complaint = (await device.popErrorScope()) ?? messages.find(({ type }) => type === 'warning');
  if (complaint) complaints.push(`${folder}/${name}: ${complaint.message.replace(/\s+/g, ' ').slice(0, 300)}\n`);
}
fs.writeFileSync(report, complaints.join(''));
process.exit();
