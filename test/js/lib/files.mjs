// Scratch folders, and the SPIR-V that the tests translate.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findModules, root } from '../../differential/lib/tools.mjs';

export const inRepository = (...parts) => path.join(root, ...parts);
export const readText = (...parts) => fs.readFileSync(path.join(...parts), 'utf8');

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'spirv2wgsl-js-'));
process.on('exit', () => fs.rmSync(scratch, { recursive: true }));

export const newFolder = () => fs.mkdtempSync(path.join(scratch, 'folder-'));

export function writeFile(name, contents) {
  const file = path.join(newFolder(), name);
  fs.writeFileSync(file, contents);
  return file;
}

// Compiles GLSL or assembles SPIR-V, and returns the binary's path.
export function compile(source) {
  const output = path.join(newFolder(), `${path.basename(source)}.spv`);
  const [command, ...flags] = source.endsWith('.spvasm')
    ? ['spirv-as', '--target-env', 'vulkan1.1'] : ['glslangValidator', '--target-env', 'vulkan1.1', '-g', '--quiet'];
  execFileSync(command, [...flags, path.basename(source), '-o', output], { cwd: path.dirname(source), stdio: ['ignore', 2, 2] });
  return output;
}

export const exampleFile = (name) => inRepository('playground/dist/examples', `${name}.spv`);
export const testShaderFile = (name) => compile(inRepository('test/js/shaders', name));

// Our own modules, and those of the folder that test/js/run was given.
export function allModules() {
  const ours = fs.readdirSync(inRepository('test/js/shaders')).map(testShaderFile);
  const given = process.env.SPIRV_FOLDER ? findModules([process.env.SPIRV_FOLDER]) : [];
  return [...findModules([inRepository('playground/dist/examples')]), ...ours, ...given];
}

// The fenced blocks of a page under docs/.
export const codeBlocks = (page) =>
  [...readText(root, 'docs', page).matchAll(/^```(\w+)\n(.*?)^```$/gms)].map(([, language, code]) => ({ language, code }));
