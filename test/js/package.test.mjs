// The tarball, installed in a clean folder, runs and type-checks the examples of its manuals.
// package-git.mjs runs the same tests on an install from a git URL.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { createTranslator } from '../../js/dist/node.js';
import { startSite } from './lib/browser.mjs';
import { codeBlocks, exampleFile, inRepository, newFolder, readText, testShaderFile } from './lib/files.mjs';
import { hasGlsl, needsGlsl } from './lib/glsl.mjs';

const folder = newFolder();
const write = (name, text) => fs.writeFileSync(path.join(folder, name), text);

function run(command, ...parameters) {
  const { status, stdout, stderr, error } = spawnSync(command, parameters, { cwd: folder, encoding: 'utf8' });
  assert.equal(status, 0, `${command}: ${error ?? stdout + stderr}`);
  return stdout;
}

write('package.json', '{ "private": true, "type": "module" }');
const origin = process.env.INSTALL_FROM_GIT
  ? `git+${pathToFileURL(inRepository())}#${run('git', '-C', inRepository(), 'rev-parse', 'HEAD').trim()}`
  : `./${run('npm', 'pack', '--ignore-scripts', '--silent', inRepository('js')).trim()}`;
run('npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', origin);
for (const name of ['lighting.frag', 'sprite.vert', 'sprite.frag', 'stars.vert']) fs.copyFileSync(exampleFile(name), path.join(folder, `${name}.spv`));

// In the manual, each program is followed by what it prints.
const blocks = codeBlocks('javascript.md');
const programs = blocks.flatMap(({ language, code }, index) => (language === 'js' ? [{ code, output: blocks[index + 1].code }] : []));
const html = blocks.find(({ language }) => language === 'html').code;
programs.forEach(({ code }, index) => write(`example-${index}.js`, code));

test('the package has its licence, read-me and schema', () => {
  const installed = fs.readdirSync(path.join(folder, 'node_modules/spirv2wgsl')).sort();
  assert.deepEqual(installed, ['LICENSE', 'README.md', 'dist', 'package.json']);
  assert.equal(run('node', '-p', 'require("spirv2wgsl/reflection.schema.json").title'), 'spirv2wgsl reflection\n');
});

test("the repository's package.json describes the same package", () => {
  const [ours, packed] = ['package.json', 'js/package.json'].map((name) => JSON.parse(readText(inRepository(name))));
  for (const key of ['name', 'version', 'files', 'types', 'exports', 'dependencies']) assert.deepEqual(ours[key], packed[key], key);
});

programs.forEach(({ code, output }, index) => {
  test(`example ${index} for Node prints what the manual shows`, code.includes('spirv2wgsl/glsl') ? needsGlsl : {}, () => {
    assert.equal(run('node', `example-${index}.js`), output);
  });
});

test('the plugin and spirv2wgsl/webgpu work together', () => {
  write('app.js', `import { pack } from 'spirv2wgsl/webgpu';
    import shader from './lighting.frag.spv';
    console.log(...new Float32Array(pack(shader, 'Light', { position: [1, 2, 3], radius: 4, color: [5, 6, 7] })).subarray(0, 7));`);
  write('bundle.mjs', `import spirv2wgsl from 'spirv2wgsl/plugin';
    import { build } from '${import.meta.resolve('esbuild')}';
    await build({ entryPoints: ['app.js'], bundle: true, outfile: 'bundle.cjs', plugins: [spirv2wgsl.esbuild()] });`);
  run('node', 'bundle.mjs');
  assert.equal(run('node', 'bundle.cjs'), '1 2 3 4 5 6 7\n');
  assert.doesNotMatch(readText(folder, 'bundle.cjs'), /WebAssembly|\.wasm/);
});

test('glslang is there with its licence, or its import says why not', () => {
  const { stderr } = spawnSync('node', ['-e', 'import("spirv2wgsl/glsl")'], { cwd: folder, encoding: 'utf8' });
  assert.match(stderr, hasGlsl ? /^$/ : /was built with --without-glsl/);
  assert.equal(fs.existsSync(path.join(folder, 'node_modules/spirv2wgsl/dist/glsl/glslang.LICENSE.txt')), hasGlsl);
});

test('the example for browsers hands its output to WebGPU', async (context) => {
  write('index.html', html);
  const site = await startSite(folder);
  context.after(site.close);
  const { page } = await site.open();
  await page.waitForFunction(() => document.body?.innerText);
  assert.equal(await page.innerText('body'), 'Created a GPUBindGroupLayout and a GPUShaderModule');
});

test('the types accept the examples and real reflections, and reject mistakes', async () => {
  const { translate } = await createTranslator();
  const reflections = [testShaderFile('resources.comp'), testShaderFile('two-layouts.spvasm'), exampleFile('shadows.frag')]
    .map((file) => translate(fs.readFileSync(file)).reflectionJson);
  write('reflections.ts', `import type { Reflection } from 'spirv2wgsl';\nexport const all: Reflection[] = [${reflections}];`);
  write('page.js', /<script type="module">(.*)<\/script>/s.exec(html)[1]);
  write('mistakes.ts', `
    import { createTranslator } from 'spirv2wgsl';
    const { translate, link } = await createTranslator();
    const bytes = new Uint8Array();
    // @ts-expect-error: no such option
    translate(bytes, { flipX: true });
    // @ts-expect-error: no such approximation
    translate(bytes, { allow: ['everything'] });
    // @ts-expect-error: it may have been refused
    translate(bytes).wgsl;
    const result = translate(bytes, { emit: ['wgsl', 'ast'] }), split = link([bytes], { splitStages: true });
    if (result.ok && split.ok) {
      result.ast + split.stages[0].wgsl;
      // @ts-expect-error: not emitted
      result.reflection;
      // @ts-expect-error: each stage has its own
      split.wgsl;
    }`);
  write('imports.ts', `
    import { createTranslator } from 'spirv2wgsl/glsl';
    import spirv2wgsl, { type Shader } from 'spirv2wgsl/plugin';
    import { requestDevice } from 'spirv2wgsl/webgpu';
    const { translate, project } = await createTranslator(), glsl = { name: 'a.frag', source: '', defines: { A: 1 } };
    requestDevice([translate(glsl), project({ pipelines: { a: { stages: [glsl], defines: { B: true } } } }), {} as Shader]);
    spirv2wgsl.vite({ flipY: true, include: ['shaders'] });
    // @ts-expect-error: no such stage
    translate({ ...glsl, stage: 'geometry' });
    // @ts-expect-error: no such option
    spirv2wgsl.vite({ flipX: true });`);
  write('tsconfig.json', JSON.stringify({
    extends: inRepository('tsconfig.json'), include: ['example-*.js', 'page.js', '*.ts'],
    compilerOptions: { paths: {}, skipLibCheck: false, skipDefaultLibCheck: true, typeRoots: [inRepository('node_modules/@types'), inRepository('node_modules')] },
  }));
  run(inRepository('node_modules/.bin/tsc'));
});
