// The package gives the bytes and diagnostics that the native command gives.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { isDeepStrictEqual } from 'node:util';
import { createTranslator } from '../../js/dist/node.js';
import { defaultTranslator } from '../differential/lib/translator.mjs';
import { allModules, compile, newFolder, readText, writeFile } from './lib/files.mjs';

const { translate, link, optionTable } = await createTranslator();
const modules = allModules();
const emit = ['wgsl', 'reflection', 'ast'];
const allow = optionTable.find(({ key }) => key === 'allow').choices;

const commandLine = (options) => Object.entries(options).map(([key, value]) =>
  `--${optionTable.find((option) => option.key === key).name}${value === true ? '' : `=${value}`}`);

const comparable = ({ severity, code, message, word, function: holder, variable, file, line, column, fix, guess }) =>
  ({ severity, code, message, word, holder, variable, file, line, column, fix, guess });

// Runs the command on numbered links to the files, whose own names may clash. Returns each one's texts or diagnostics.
function runNative(files, options, ...flags) {
  const cwd = newFolder();
  const names = files.map((_, index) => `${index}.spv`);
  files.forEach((file, index) => fs.symlinkSync(file, path.join(cwd, names[index])));
  const { status, stderr, error } = spawnSync(defaultTranslator(),
    [...names, ...commandLine({ ...options, emit }), ...flags, '--out-dir=.', '--diagnostics-format=json', '--quiet'],
    { cwd, encoding: 'utf8', maxBuffer: 1 << 28 });
  assert.ok(status === 0 || status === 1, `the command failed: ${error ?? stderr}`);
  const messages = stderr.split('\n').filter(Boolean).map((line) => JSON.parse(line));
  return names.map((name, index) => (fs.existsSync(path.join(cwd, `${index}.wgsl`))
    ? ['wgsl', 'json', 'ast'].map((extension) => readText(cwd, `${index}.${extension}`))
    : messages.filter(({ input }) => input === name).map(comparable)));
}

const textsOf = ({ wgsl, reflectionJson, ast }) => [wgsl, reflectionJson, ast];

// Returns how many were translated.
function compareEach(files, options) {
  const expected = runNative(files, options);
  let translated = 0;
  const different = files.filter((file, index) => {
    const result = translate(fs.readFileSync(file), { ...options, emit });
    translated += result.ok;
    return !isDeepStrictEqual(result.ok ? textsOf(result) : result.diagnostics.map(comparable), expected[index]);
  });
  assert.deepEqual(different, []);
  return translated;
}

for (const [title, options] of Object.entries({
  'default options': {},
  'many options': { allow, flipY: true, minify: true, samplerBindings: '2n+1', pushConstants: 'storage:3:900' },
})) {
  test(`every module, with ${title}`, (context) => {
    const translated = compareEach(modules, options);
    context.diagnostic(`${modules.length} modules: ${translated} translated, the rest refused alike`);
    assert.ok(translated > 0);
  });
}

test('every vertex and fragment pair, linked', (context) => {
  const pairs = modules.filter((file) => file.endsWith('.vert.spv'))
    .map((file) => [file, file.replace(/vert\.spv$/, 'frag.spv')]).filter(([, fragment]) => fs.existsSync(fragment));
  for (const pair of pairs) {
    const { stages, diagnostics } = link(pair.map((file) => fs.readFileSync(file)), { emit, splitStages: true });
    const actual = stages?.map(textsOf) ?? pair.map((_, index) => diagnostics.filter(({ input }) => input === index).map(comparable));
    assert.deepEqual(actual, runNative(pair, {}, '--link'), pair[0]);
  }
  context.diagnostic(`${pairs.length} pairs`);
  assert.ok(pairs.length > 0);
});

test('the stack holds modules at and past the limits of depth', () => {
  const chain = (depth, line) => Array.from({ length: depth }, (_, index) => line(index)).join('\n');
  const shader = (declarations, body) => compile(writeFile('deep.comp',
    `#version 450\nlayout(binding = 0) buffer Data { int x; };\n${declarations}\nvoid main() { ${body} }`));
  const files = [30, 120, 250, 300].flatMap((depth) => [
    shader('', `${chain(depth, (index) => `if (x > ${index}) { x--;`)} ${'x *= 3; }'.repeat(depth)}`),
    shader('', `${chain(depth, (index) => `while (x > ${index}) { if (x == 7) return;`)} ${'x--; }'.repeat(depth)}`),
    shader(`void f0() { x++; }\n${chain(depth, (index) => `void f${index + 1}() { if (x > 0) f${index}(); }`)}`, `f${depth}();`),
    shader('', `x = ${'x - (x * '.repeat(depth)}x${')'.repeat(depth)};`),
  ]);
  const translated = compareEach(files, {});
  assert.ok(translated >= files.length / 2 && translated < files.length, `${translated} translated`);
});
