// Compiles the GLSL that the tests of spirv2wgsl/webgpu spell out, and translates it.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createTranslator } from '../../../js/dist/node.js';
import { compile, writeFile } from '../lib/files.mjs';

export const { translate, link, project } = await createTranslator();

// The text's first line is the file's.
export const spirv = (name, text) => fs.readFileSync(compile(writeFile(name, `#version 460${text}\n`)));

export function translated(binary, options) {
  const result = translate(binary, options);
  assert.ok(result.ok, result.diagnostics[0]?.message);
  return result;
}

export const kernel = (text, options) => translated(spirv('kernel.comp', text), options);
