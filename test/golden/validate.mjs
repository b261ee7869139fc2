// validate.mjs FOLDER: Dawn must compile each .wgsl file there without an error or a warning.
import fs from 'node:fs';
import path from 'node:path';
import process from 'node:process';
import { installDawn } from '../differential/lib/tools.mjs';

installDawn();
const { create } = await import('webgpu');
const gpu = create(['backend=null']);
const adapter = await gpu.requestAdapter();
if (!adapter) throw new Error('Dawn has no null backend');
const device = await adapter.requestDevice({ requiredFeatures: [...adapter.features] });

async function problemsOf(code) {
  device.pushErrorScope('validation');
  const { messages } = await device.createShaderModule({ code }).getCompilationInfo();
  const error = await device.popErrorScope();
  const problems = [...messages].map(({ lineNum, type, message }) => `${lineNum}: ${type}: ${message}`);
  return error && !problems.length ? [error.message] : problems;
}

// Dawn logs this one warning itself.
if (!(await problemsOf('fn expected_warning() { return; _ = 1; }')).length) throw new Error('Dawn reports no warnings');

const folder = process.argv[2];
const files = fs.readdirSync(folder).filter((file) => file.endsWith('.wgsl')).map((file) => path.join(folder, file));
let accepted = 0;
for (const file of files) {
  const problems = await problemsOf(fs.readFileSync(file, 'utf8'));
  for (const problem of problems) console.error(`${file}:${problem}`);
  if (!problems.length) accepted++;
}
console.log(`Dawn accepts ${accepted} of ${files.length} files`);
// Dawn keeps the process alive while `gpu` is, and must not lose it earlier.
process.exit(gpu && files.length && accepted === files.length ? 0 : 1);
