// Builds the playground into playground/dist, from the package in js/dist. Needs glslangValidator.
import fs from 'node:fs';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import { buildDocs, readApproximations } from './build-docs.js';
import { buildExamples } from './build-examples.js';

process.chdir(fileURLToPath(new URL('.', import.meta.url)));

// These stay files of their own: the package finds its WebAssembly beside its modules, and boot.js must not wait for the app.
/** @type {Record<string, string>} */
const SEPARATE = { 'spirv2wgsl': './spirv2wgsl/web.js', 'spirv2wgsl/glsl': './spirv2wgsl/glsl/web.js', './app.js': './app.js' };

/** @type {esbuild.Plugin} */
const keepSeparate = {
  name: 'keep-separate',
  setup: (build) => build.onResolve({ filter: /./ }, ({ path }) => (SEPARATE[path] ? { path: SEPARATE[path], external: true } : undefined)),
};

/** The licences of what was bundled must go with it. @param {string[]} inputs @param {boolean} hasGlsl */
function licensesOf(inputs, hasGlsl) {
  const folders = new Set(inputs.flatMap((input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []));
  return [
    ['spirv2wgsl', '../LICENSE'],
    ...hasGlsl ? [['glslang', 'dist/spirv2wgsl/glsl/glslang.LICENSE.txt']] : [],
    ...[...folders].sort().map((folder) => [folder.replace(/.*node_modules./, ''), `${folder}/LICENSE`]),
  ].map(([name, file]) => `${name}\n\n${fs.readFileSync(file, 'utf8')}`).join(`\n${'-'.repeat(80)}\n`);
}

if (!fs.existsSync('../js/dist')) {
  console.error('error: build the package first, with `node js/build.js`');
  process.exit(2);
}
/** @type {typeof import('spirv2wgsl')} */
const { createTranslator } = await import(new URL('../js/dist/node.js', import.meta.url).href);
const { version, optionTable } = await createTranslator();
const hasGlsl = fs.existsSync('../js/dist/glsl/glslang.wasm');
if (!hasGlsl) console.error('LEFT OUT: GLSL; the package was built without glslang, so this playground reads only SPIR-V');

fs.rmSync('dist', { recursive: true, force: true });
fs.cpSync('../js/dist', 'dist/spirv2wgsl', { recursive: true, filter: (file) => !file.endsWith('.d.ts') });
fs.copyFileSync('page/index.html', 'dist/index.html');
buildDocs('dist/docs');

/** @type {import('./page/built.js').Built} */
const built = {
  version, hasGlsl, optionTable,
  approximations: readApproximations(optionTable.find(({ name }) => name === 'allow')?.choices ?? []),
  examples: buildExamples('dist/examples', hasGlsl),
};
const settings = {
  absWorkingDir: process.cwd(), outdir: 'dist', bundle: true, minify: true, plugins: [keepSeparate], define: { BUILT: JSON.stringify(built) },
};
await esbuild.build({ ...settings, entryPoints: ['page/boot.js'], format: 'iife' });
const { metafile } = await esbuild.build({
  ...settings, entryPoints: ['page/app.js', 'page/worker.js', 'page/style.css', 'page/docs.css'], format: 'esm', metafile: true,
});
fs.writeFileSync('dist/licenses.txt', licensesOf(Object.keys(metafile.inputs), hasGlsl));
