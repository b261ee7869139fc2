// Builds the playground into playground/dist, from the package in js/dist. Needs glslangValidator.
/** @import { Example } from './page/inputs.js' */
import { execFileSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('.', import.meta.url)));

const EXAMPLES = {
  'Lighting': ['../examples/lighting.frag'],
  'Sprites: two linked stages': ['../examples/sprites/sprite.vert', '../examples/sprites/sprite.frag'],
  'Particles: compute': ['shaders/particles.comp'],
  'Shadows: row-major matrices': ['shaders/shadows.frag'],
  'Stars: needs an approximation': ['shaders/stars.vert'],
};

/** @param {string} source */
function compile(source) {
  const name = `${path.basename(source)}.spv`;
  // From the source's folder and with -g, so that errors give its bare name and a line.
  execFileSync('glslangValidator', ['-V', '-g', '--quiet', path.basename(source), '-o', path.resolve('dist/examples', name)],
    { cwd: path.dirname(source), stdio: 'inherit' });
  return { name, source: fs.readFileSync(source, 'utf8') };
}

// The page's security policy admits its one inline script by hash.
function allowImportMap() {
  const page = fs.readFileSync('dist/index.html', 'utf8');
  const importMap = page.split('<script type="importmap">')[1].split('</script>')[0];
  fs.writeFileSync('dist/index.html', page.replace('IMPORT_MAP_HASH', createHash('sha256').update(importMap).digest('base64')));
}

if (!fs.existsSync('../js/dist')) {
  console.error('error: build the package first, with `node js/build.js`');
  process.exit(2);
}
fs.rmSync('dist', { recursive: true, force: true });
fs.cpSync('page', 'dist', { recursive: true });
fs.cpSync('../js/dist', 'dist/spirv2wgsl', { recursive: true, filter: (file) => !file.endsWith('.d.ts') });
fs.mkdirSync('dist/examples');
/** @type {Example[]} */
const examples = Object.entries(EXAMPLES).map(([title, sources]) => ({ title, files: sources.map(compile) }));
fs.writeFileSync('dist/examples/index.json', JSON.stringify(examples));
allowImportMap();
