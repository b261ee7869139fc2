// Projects: the package against the command, and docs/project.schema.json against both.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { createTranslator } from '../../js/dist/node.js';
import { exampleFile, inRepository, readText } from './lib/files.mjs';

const { project, optionTable } = await createTranslator();
const command = process.env.SPIRV2WGSL || inRepository('build/spirv2wgsl');
const schemaOf = (name) => JSON.parse(readText(inRepository(`docs/${name}.schema.json`)));
const [isProject, isReflection] = ['project', 'reflection'].map((name) => new Ajv({ allowUnionTypes: true }).compile(schemaOf(name)));
const bytes = (name) => fs.readFileSync(exampleFile(name));

const sample = (load) => ({
  version: 1,
  options: { 'flip-y': true, samples: 4 },
  sets: { frame: { 0: { dynamic: true } } },
  pipelines: {
    sprite: { sets: ['frame', 'picture'], stages: [load('sprite.vert'), { file: load('sprite.frag') }] },
    outline: { sets: ['frame', null], stages: [load('sprite.vert')], options: { minify: true } },
    particles: { stages: [load('particles.comp')] },
  },
});

function runCommand(context, file) {
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'spirv2wgsl-project-'));
  context.after(() => fs.rmSync(folder, { recursive: true }));
  return { folder, ...spawnSync(command, ['--project', '-', '--out-dir', folder], { input: JSON.stringify(file), encoding: 'utf8' }) };
}

test('a project gives what the command gives for its file', (context) => {
  const file = sample(exampleFile);
  assert.ok(isProject(file), JSON.stringify(isProject.errors));
  const { folder, status, stderr } = runCommand(context, file);
  assert.equal(status, 0, stderr);
  const { ok, diagnostics, pipelines } = project(sample(bytes));
  assert.deepEqual([ok, diagnostics, Object.keys(pipelines)], [true, [], ['sprite', 'outline', 'particles']]);
  for (const [name, { wgsl, reflection, reflectionJson }] of Object.entries(pipelines)) {
    assert.equal(wgsl, readText(folder, `${name}.wgsl`));
    assert.equal(reflectionJson, readText(folder, `${name}.json`));
    assert.ok(isReflection(reflection), JSON.stringify(isReflection.errors));
  }
  assert.deepEqual(pipelines.sprite.reflection.bindGroups.map(({ layout }) => layout), ['frame', 'picture', 'push-constants']);
});

test('a refused pipeline leaves the others, and a conflict names both shaders', () => {
  const { ok, pipelines: { first, second } } = project({ pipelines: {
    first: { sets: ['a'], stages: [{ file: bytes('sprite.vert'), name: 'one.vert' }] },
    second: { sets: [null, 'a'], stages: [{ file: bytes('sprite.frag'), name: 'two.frag' }] },
  } });
  assert.deepEqual([ok, first.ok, second.ok], [false, true, false]);
  assert.match(second.diagnostics[0].message, /two\.frag.*one\.vert/);
});

test('what matches no pipeline is reported once', () => {
  const given = sample(bytes);
  given.options = { texture: ['picture=unfilterable', 'pitcure=depth'] };
  given.pipelines.particles.options = { constant: '99=1' };
  given.sets.idle = { 3: { dynamic: true } };
  const { diagnostics, pipelines } = project(given);
  assert.equal(diagnostics.length, 3);
  [/set 'idle'/, /pitcure=depth.*nearest is 'picture'/, /99=1/].forEach((pattern, index) => assert.match(diagnostics[index].message, pattern));
  assert.deepEqual(Object.values(pipelines).flatMap((each) => each.diagnostics), []);
});

test('the package, the command and the schema refuse the same mistakes', (context) => {
  for (const damage of [
    (given) => { given.version = 2; },
    (given) => { given.pipeline = {}; },
    (given) => { given.options.flipy = true; },
    (given) => { given.options['split-stages'] = true; },
    (given) => { given.sets.frame.first = {}; },
    (given) => { given.sets.frame[0] = { 'array-size': 0 }; },
    (given) => { given.sets.frame[0] = { dinamic: true }; },
    (given) => { given.pipelines.sprite.stages = []; },
    (given) => { given.pipelines.sprite.stages = [7]; },
    (given) => { given.pipelines.sprite.sets = [7]; },
  ]) {
    const [given, file] = [sample(bytes), sample(exampleFile)];
    damage(given);
    damage(file);
    assert.throws(() => project(given), TypeError, `${damage}`);
    assert.equal(isProject(file), false, `${damage}`);
    assert.equal(runCommand(context, file).status, 2, `${damage}`);
  }
  assert.ok(project(sample(bytes)).ok);
});

test('the schema has each option that a project takes, as the table describes it', () => {
  const rows = execFileSync(command, ['--list-options'], { encoding: 'utf8' }).trimEnd().split('\n').map((line) => line.split('\t'));
  const expected = rows.flatMap(([spelling, argument, choices, help]) => {
    const key = spelling === '-x' ? 'language' : spelling.replace(/^-+/, '');
    const isTaken = optionTable.some(({ name }) => name === key) || /^(language|validate)$|-shift$|-binding-base$/.test(key);
    if (!isTaken || ['split-stages', 'list-passes'].includes(key)) return [];
    return [[key, argument
      ? { description: `${argument}: ${help}`, $ref: '#/$defs/values', ...(choices && { examples: choices.split(' ') }) }
      : { description: help, type: 'boolean' }]];
  });
  const { defines, include, ...options } = schemaOf('project').$defs.options.properties;
  assert.ok(defines && include);
  assert.deepEqual(options, Object.fromEntries(expected));
});
