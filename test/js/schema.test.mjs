// docs/reflection.schema.json accepts what the library writes, and little else.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { createTranslator } from '../../js/dist/node.js';
import { allModules, exampleFile, inRepository, readText, testShaderFile } from './lib/files.mjs';

const { translate, link, optionTable } = await createTranslator();
const schema = JSON.parse(readText(inRepository('docs/reflection.schema.json')));
const validate = new Ajv({ strictTypes: true, allowUnionTypes: true }).compile(schema);
const reflectionOf = (file, options) => translate(fs.readFileSync(file), options).reflection;
const assertValid = (reflection, name) => assert.ok(validate(reflection), `${name}: ${JSON.stringify(validate.errors)}`);

test('the reflection of every module is valid', (context) => {
  const allow = optionTable.find(({ key }) => key === 'allow').choices;
  const translated = allModules().map((file) => [reflectionOf(file, { allow }), file]).filter(([reflection]) => reflection);
  for (const [reflection, file] of translated) assertValid(reflection, file);
  context.diagnostic(`${translated.length} reflections`);
  assert.ok(translated.length > 0);
});

test('so are the rarer keys', () => {
  const reflections = [
    reflectionOf(testShaderFile('resources.comp'), { constant: 'SCALE=2.5' }),
    reflectionOf(exampleFile('particles.comp'), { pushConstants: 'immediate' }),
    reflectionOf(testShaderFile('two-layouts.spvasm')),
    link(['sprite.vert', 'sprite.frag'].map((name) => fs.readFileSync(exampleFile(name)))).reflection,
  ];
  reflections.forEach(assertValid);
  const [compute, immediate, twoLayouts, linked] = reflections;
  assert.ok(compute.frozenConstants.length && compute.requiredLimits.maxComputeWorkgroupSizeY);
  for (const key of ['storageTexture', 'texelFormat', 'requiredFeature']) assert.ok(compute.bindGroups[0].entries.some((entry) => entry[key]), key);
  assert.ok(immediate.immediateSize > 0 && twoLayouts.entryPoints[1].bindGroups);
  assert.equal(linked.bindGroups[0].entries.at(-1).aliases.length, 1);
});

test('a damaged reflection is not', () => {
  for (const damage of [
    (reflection) => { reflection.version = 2; },
    (reflection) => { delete reflection.structs; },
    ({ entryPoints }) => { entryPoints[0].stage = 'compute'; },
    ({ entryPoints }) => { entryPoints[0].inputs[0].builtin = 'position'; },
    ({ bindGroups }) => { bindGroups[0].entries[0].sampler = { type: 'filtering' }; },
    ({ bindGroups }) => { bindGroups[0].entries[1].texture.sampleType = 'f32'; },
    ({ structs }) => { structs[0].members[0].alignment = 16; },
    ({ structs }) => { delete structs[1].members[0].arrayStride; },
  ]) {
    const reflection = reflectionOf(exampleFile('lighting.frag'));
    damage(reflection);
    assert.equal(validate(reflection), false, `${damage}`);
  }
});
