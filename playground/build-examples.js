// The examples, as workspaces. Needs glslangValidator.
/** @import { StoredFile } from './page/workspace-format.js' */
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';

const EXAMPLES = {
  'Lighting': ['../examples/lighting.frag'],
  'Sprites: two linked stages': ['../examples/sprites/sprite.vert', '../examples/sprites/sprite.frag'],
  'Clouds: an include': ['shaders/clouds.frag', 'shaders/noise.glsl'],
  'Particles: compute': ['shaders/particles.comp'],
  'Shadows: row-major matrices': ['shaders/shadows.frag'],
  'Stars: needs an option': ['shaders/stars.vert'],
};

/** @param {string} source */
const isStage = (source) => !source.endsWith('.glsl');

/** The tests of the package read these binaries too. @param {string} source @param {string} folder @returns {StoredFile} */
function compile(source, folder) {
  const name = `${path.basename(source)}.spv`;
  // From the source's folder and with -g, so that errors give its bare name and a line.
  execFileSync('glslangValidator', ['-V', '-g', '--quiet', path.basename(source), '-o', path.resolve(folder, name)],
    { cwd: path.dirname(source), stdio: 'inherit' });
  return { name, spirv: fs.readFileSync(path.join(folder, name), 'base64') };
}

/** @param {string} folder Receives the binaries. @param {boolean} hasGlsl @returns {import('./page/built.js').Built['examples']} */
export function buildExamples(folder, hasGlsl) {
  fs.mkdirSync(folder);
  return Object.entries(EXAMPLES).map(([title, sources]) => {
    const binaries = sources.filter(isStage).map((source) => compile(source, folder));
    const texts = sources.map((source) => ({ name: path.basename(source), source: fs.readFileSync(source, 'utf8').replaceAll('\r\n', '\n') }));
    return { title, workspace: { files: (hasGlsl ? texts : binaries).map((file) => ({ ...file, link: binaries.length > 1 })) } };
  });
}
