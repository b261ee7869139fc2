// Builds the npm package into js/dist. docs/javascript.md lists what that needs.
//
// Usage: node js/build.js [--without-glsl]
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { declareOptions } from './tools/declare-options.js';
import { buildGlslang } from './tools/glslang.js';
import { buildLibrary } from './tools/library.js';

const { values: flags } = parseArgs({ options: { 'without-glsl': { type: 'boolean' } } });
// npm passes no arguments to the scripts of a package that it installs.
const withoutGlsl = flags['without-glsl'] || process.env.SPIRV2WGSL_WITHOUT_GLSL === '1';
const glslangSource = process.env.GLSLANG_SOURCE && path.resolve(process.env.INIT_CWD ?? '.', process.env.GLSLANG_SOURCE);
process.chdir(fileURLToPath(new URL('..', import.meta.url)));

const glslang = withoutGlsl ? undefined : buildGlslang(glslangSource);
fs.rmSync('js/dist', { recursive: true, force: true });
fs.cpSync('js/src', 'js/dist', { recursive: true });
fs.copyFileSync('docs/reflection.schema.json', 'js/dist/reflection.schema.json');
fs.copyFileSync('docs/project.schema.json', 'js/dist/project.schema.json');
fs.copyFileSync('LICENSE', 'js/LICENSE');
buildLibrary('js/dist/spirv2wgsl.js');

if (glslang) {
  fs.cpSync(glslang, 'js/dist/glsl', { recursive: true });
} else {
  const notice = 'this spirv2wgsl was built with --without-glsl, and reads only SPIR-V';
  console.error(`LEFT OUT: glslang; ${notice}`);
  fs.writeFileSync('js/dist/glsl/glslang.js', `throw new Error('${notice}');\nexport default undefined;\n`);
}

/** @type {typeof import('./src/index.js')} */
const { createTranslator } = await import(new URL('dist/node.js', import.meta.url).href);
const { optionTable, version } = await createTranslator();
if (JSON.parse(fs.readFileSync('js/package.json', 'utf8')).version !== version) {
  throw new Error(`the version in js/package.json must be the library's, ${version}`);
}
fs.writeFileSync('js/dist/options.d.ts', declareOptions(optionTable));

// The repository's own package.json has the same exports: for installs from a git URL, and for its own files.
fs.rmSync('dist', { recursive: true, force: true });
fs.cpSync('js/dist', 'dist', { recursive: true });
