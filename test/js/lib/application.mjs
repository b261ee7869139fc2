// A user's folder with the package in it, and the shaders that the plugin's tests put there.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { inRepository, newFolder } from './files.mjs';

export const VERTEX = `#version 450
layout(set = 0, binding = 0) uniform Frame { mat4 view; } frame;
void main() { gl_Position = frame.view[gl_VertexIndex]; }
`;
export const fragment = (value, declarations = '') => `#version 450
${declarations}
layout(location = 0) out vec4 color;
void main() {
  color = vec4(${value});
}
`;

export const asOnWindows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;

export function newApplication(files = {}) {
  const root = path.join(fs.realpathSync(newFolder()), 'my café');
  const at = (name) => path.join(root, name);
  function write(name, contents) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.writeFileSync(at(name), typeof contents === 'string' || ArrayBuffer.isView(contents) ? contents : JSON.stringify(contents, null, 2));
  }
  // Text for a .spv is compiled, from a source that stays beside it.
  function save(name, contents) {
    if (!/\.spv$/.test(name) || typeof contents !== 'string') return write(name, contents);
    const source = path.basename(name, '.spv');
    write(name.slice(0, -'.spv'.length), contents);
    execFileSync('glslangValidator', ['--target-env', 'vulkan1.1', '-g', '--quiet', source, '-o', 'partial'], { cwd: path.dirname(at(name)) });
    fs.renameSync(path.join(path.dirname(at(name)), 'partial'), at(name));
  }
  for (const [name, contents] of Object.entries({ 'package.json': { type: 'module' }, ...files })) save(name, contents);
  fs.mkdirSync(at('node_modules'), { recursive: true });
  fs.symlinkSync(inRepository('js'), at('node_modules/spirv2wgsl'));
  return { root, at, save };
}
