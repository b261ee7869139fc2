// The tarball, installed in a clean folder, runs and type-checks the examples of its manuals.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { createTranslator } from '../../js/dist/node.js';
import { startSite } from './lib/browser.mjs';
import { codeBlocks, exampleFile, inRepository, newFolder, testShaderFile } from './lib/files.mjs';

const folder = newFolder();
const write = (name, text) => fs.writeFileSync(path.join(folder, name), text);

function run(command, ...parameters) {
  const { status, stdout, stderr, error } = spawnSync(command, parameters, { cwd: folder, encoding: 'utf8' });
  assert.equal(status, 0, `${command}: ${error ?? stdout + stderr}`);
  return stdout;
}

write('package.json', '{ "private": true, "type": "module" }');
const tarball = run('npm', 'pack', '--ignore-scripts', '--silent', inRepository('js')).trim();
run('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${tarball}`);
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

test('the examples for Node print what the manual shows', () => {
  assert.ok(programs.length >= 3);
  programs.forEach(({ output }, index) => assert.equal(run('node', `example-${index}.js`), output));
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
  write('tsconfig.json', JSON.stringify({
    extends: inRepository('tsconfig.json'), include: ['*.js', '*.ts'],
    compilerOptions: { paths: {}, typeRoots: [inRepository('node_modules/@types'), inRepository('node_modules')] },
  }));
  run(inRepository('node_modules/.bin/tsc'));
});
