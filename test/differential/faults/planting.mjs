// Runs a test command with a translator whose WGSL is edited, for the tests of the tests.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { defaultTranslator } from '../lib/translator.mjs';

const here = (name) => fileURLToPath(new URL(name, import.meta.url));
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'spirv2wgsl-faults-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));

// For constant.frag. Valid WGSL, on which naga over lavapipe loses the device and reports no error.
export const LOSES_DEVICE = '/@location/,$s/return .*0\\.25.*;/let black = vec3f(); return vec4f(black, 1.0);/';

/** @param {string} shader A file of this folder. @returns {string} The path of its SPIR-V. */
export function moduleOf(shader) {
  const module = path.join(folder, `${shader}.spv`);
  if (!fs.existsSync(module)) execFileSync('glslangValidator', ['-V', here(shader), '-o', module]);
  return module;
}

/**
 * @param {string} command Relative to test/.
 * @param {string[]} parameters
 * @param {string} script For sed, which edits the WGSL with it.
 */
export function runPlanted(command, parameters, script) {
  const env = { ...process.env, SPIRV2WGSL: here('plant'), TRANSLATOR: defaultTranslator(), FAULT: script };
  return spawnSync(here(`../../${command}`), parameters, { env, encoding: 'utf8' });
}
