// A project file means to the plugin what it means to the command.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { defaultTranslator } from '../differential/lib/translator.mjs';
import { asOnWindows, fragment, newApplication, VERTEX } from './lib/application.mjs';
import { importThroughPlugin } from './lib/bundlers.mjs';
import { readText } from './lib/files.mjs';
import { needsGlsl } from './lib/glsl.mjs';

const runCommand = ({ root }, name, ...flags) =>
  spawnSync(defaultTranslator(), ['--project', name, '--out-dir=native', '--diagnostics-format=json', ...flags], { cwd: root, encoding: 'utf8' });

async function compare(application, name, options, flags) {
  const { status, stderr } = runCommand(application, name, ...flags);
  assert.equal(status, 0, stderr);
  const { value: { pipelines }, warnings } = await importThroughPlugin(application, name, options);
  for (const [pipeline, { wgsl, reflection }] of Object.entries(pipelines)) {
    assert.equal(wgsl, readText(application.at(`native/${pipeline}.wgsl`)));
    assert.deepEqual(reflection, JSON.parse(readText(application.at(`native/${pipeline}.json`))));
  }
  return { pipelines, warnings };
}

test('options, facts and paths', async () => {
  const application = newApplication({
    'shaders/a.vert.spv': VERTEX,
    'shaders/a.frag.spv': fragment('A, B, C, 1', [0, 1, 2].map((id) => `layout(constant_id = ${id}) const int ${'ABC'[id]} = 0;`).join('\n')),
    'config/game.json': {
      version: 1, options: { 'flip-y': true, constant: '0=11', target: 'compatibility', 'fubo-binding-base': 3 },
      sets: { frame: { 0: { dynamic: true } } },
      pipelines: {
        'scene/one': { sets: ['frame'], stages: ['../shaders/a.vert.spv', { file: '../shaders/a.frag.spv', defines: { A: 1 } }], options: { constant: ['1=22'] } },
        two: { sets: ['frame', null], stages: ['../shaders/a.vert.spv'], options: { 'flip-y': false, samples: 4, emit: 'ast' } },
      },
    },
  });
  const { pipelines, warnings } = await compare(application, 'config/game.json', { constant: '2=33', target: 'core' }, ['--constant=2=33', '--target=core']);
  assert.deepEqual(Object.keys(pipelines), ['scene/one', 'two']);
  assert.deepEqual(pipelines['scene/one'].reflection.frozenConstants.map(({ value }) => value), [11, 22, 33]);
  assert.match(warnings.join('\n'), /fubo-binding-base: this has no effect[^]*stages\[1\]\.defines: this has no effect/);
});

test('macros, include folders and stages of sources', needsGlsl, async () => {
  const application = newApplication({
    'p/a.txt': fragment('A, B + C + D, 1 / HALF, FIRST + SECOND + THIRD', '#include <1.h>\n#include <2.h>\n#include "3.h"\n#ifdef OFF\n#error\n#endif'),
    'p/blur_vs.glsl': VERTEX,
    'given/1.h': '#define FIRST 100', 'p/own/1.h': '#error', 'p/own/2.h': '#define SECOND 20', 'p/all/2.h': '#error', 'p/all/3.h': '#define THIRD 3',
    'p/game.json': asOnWindows(`{
      "version": 1, "options": { "include": "all", "defines": { "A": 9, "B": 9, "C": 9, "D": true, "HALF": 2.0, "OFF": 1 } },
      "pipelines": { "a": {
        "defines": { "A": 8, "B": 8, "C": 20 }, "options": { "include": ["own"], "defines": { "C": 7, "OFF": false } },
        "stages": ["blur_vs.glsl", { "file": "a.txt", "stage": "frag", "defines": { "A": 6, "B": 300 } }]
      } } }`),
  });
  const { pipelines } = await compare(application, 'p/game.json', { include: 'given', defines: { A: 5 } }, ['-Igiven', '-DA=5']);
  assert.match(pipelines.a.wgsl, /vec4f\(5\.0, 321\.0, 0\.5, 123\.0\)/);
});

const STAGES = '"stages": ["a.vert.spv"]';
const withPipeline = (text) => `"version": 1, "pipelines": { "a": { ${STAGES},\n${text} } }`;
const withKey = (text) => `"version": 1, "pipelines": { "a": { ${STAGES} } },\n${text}`;

test('what the command refuses is refused, at the same line', async () => {
  const application = newApplication({ 'a.vert.spv': VERTEX });
  for (const [text, message] of [
    [withKey('"option": {}'), /option: unknown key; the keys are .*options/],
    [withKey('"version": 1'), /already given on line 1/],
    [withKey('"sets": {},'), /this is not JSON/],
    [withKey('// comment\n"sets": {}'), /this is not JSON/],
    [withKey('"options": { "flipY": true }'), /options\.flipY: unknown key/],
    [withKey('"options": { "flip-y": "yes" }'), /must be boolean/],
    [withKey('"options": { "target": "best" }'), /options\.target: "best"/],
    [withKey('"options": { "language": "c" }'), /expected glsl/],
    [withKey('"options": { "defines": { "1A": 1 } }'), /expected a macro's name/],
    [withKey('"sets": { "s": { "01": {} } }'), /expected a binding's number/],
    [withKey('"sets": { "s": { "0": { "texture": "soft" } } }'), /sets\.s\.0: "soft"/],
    [withPipeline('"defines": { "A": "1\\n2" }'), /pipelines\.a\.defines\.A: a definition must be one line/],
    [withPipeline('"sets": [""]'), /sets\[0\]/],
    [withPipeline(`"sets": [] }, "A": { ${STAGES}`), /differ only in case/],
    [withPipeline(`"sets": [] }, "../b": { ${STAGES}`), /name cannot have/],
    [withPipeline(`"sets": [] }, "\\u001b": { ${STAGES}`), /pipelines\.\\x1b: .*name cannot have/],
    [withPipeline('"sets": [] }, "b": { "stages": [{ "file": "a.vert", "stage": "last" }]'), /expected vertex/],
    [`"pipelines": { "a": { ${STAGES} } },\n"version": 2`, /reads only version 1/],
  ]) {
    application.save('game.json', asOnWindows(`{ ${text} }`));
    const { status, stderr } = runCommand(application, 'game.json');
    assert.deepEqual([status, JSON.parse(stderr.split('\n')[0]).line], [2, 2], text);
    await assert.rejects(importThroughPlugin(application, 'game.json'), ({ errors: [error] }) => {
      assert.match(error.text, message);
      assert.deepEqual([error.location.file, error.location.line], ['game.json', 2], text);
      return true;
    });
  }
});

test('a stage that the plugin cannot read is refused with the way out', async () => {
  const application = newApplication({ 'a.hlsl': 'float4 main();', 'a.spvasm': 'OpCapability Shader', 'a.spv': new Uint8Array(3) });
  for (const [stage, message] of [
    ['a.hlsl', /stages\[0\]: 'a\.hlsl' is HLSL.*dxc -spirv/], ['a.spvasm', /spirv-as/], ['b.spv', /there is no file 'b\.spv'/],
    ['a.spv', /a\.spv: .* \(pipeline 'a'\)/],
  ]) {
    application.save('game.json', { version: 1, pipelines: { a: { stages: [stage] } } });
    await assert.rejects(importThroughPlugin(application, 'game.json'), message);
  }
});

test('the schema marks a project that nothing else would', async () => {
  const application = newApplication({ 'a.vert.spv': VERTEX, 'game.json': { $schema: 'x/project.schema.json', pipelines: { a: { stages: ['a.vert.spv'] } } } });
  await assert.rejects(importThroughPlugin(application, 'game.json'), /required property 'version'/);
  for (const json of [{ pipelines: { a: { stages: ['a.vert.spv'] } } }, { version: 1, pipelines: [null, 3] }, ['pipelines'], { $schema: {}, pipelines: 1 }]) {
    application.save('game.json', json);
    assert.deepEqual((await importThroughPlugin(application, 'game.json')).value, json);
  }
});
