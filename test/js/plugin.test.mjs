// The plugin in each bundler's build.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { test } from 'node:test';
import { createTranslator } from '../../js/dist/node.js';
import spirv2wgsl from '../../js/dist/plugin/index.js';
import { asOnWindows, fragment, newApplication, VERTEX } from './lib/application.mjs';
import { BUNDLERS, importBundle, importThroughPlugin } from './lib/bundlers.mjs';
import { readText } from './lib/files.mjs';
import { needsGlsl } from './lib/glsl.mjs';

const { translate } = await createTranslator();
const POINTS = '#version 450\nvoid main() {\n  gl_PointSize = 3.0;\n}\n';
const ORDINARY = { version: 1, pipelines: { deploy: { stages: ['build', 'test.sh', { file: 'notes.txt' }] } } };
// Stands for @rollup/plugin-json, which takes any .json that it is shown.
const rollupJson = { name: 'json', transform: (code, id) => (id.endsWith('.json') ? `export default ${JSON.stringify(JSON.parse(code))};` : null) };

for (const [name, bundle] of Object.entries(BUNDLERS)) {
  test(`${name}: binaries and projects become data, and other JSON stays JSON`, async () => {
    const application = newApplication({
      'a.vert.spv': VERTEX, 'a.frag.spv': fragment('0.25'), 'ordinary.json': ORDINARY,
      'game.json': asOnWindows(JSON.stringify({ version: 1, pipelines: { 'a "b"': { sets: ['frame'], stages: ['a.vert.spv', 'a.frag.spv'] } } }, null, 2)),
      'main.js': `export { default as shader, wgsl } from './a.vert.spv';
        export { default as game, pipelines } from './game.json';
        export { default as ordinary } from './ordinary.json';`,
    });
    const warnings = await bundle(application, { flipY: true, texture: [], bind: 'nothing=0:9' }, rollupJson);
    assert.match(warnings.join('\n'), /a\.vert\.spv: .*--bind nothing=0:9/);

    const { shader, wgsl, game, pipelines, ordinary } = await importBundle(application);
    const { reflection, sourceMap, ...rest } =
      translate(fs.readFileSync(application.at('a.vert.spv')), { flipY: true, emit: ['wgsl', 'reflection', 'source-map'] });
    assert.deepEqual(shader, { wgsl: rest.wgsl, reflection, sourceMap });
    assert.equal(wgsl, rest.wgsl);
    assert.deepEqual(game, { pipelines });
    assert.equal(pipelines['a "b"'].reflection.bindGroups[0].layout, 'frame');
    assert.deepEqual(pipelines['a "b"'].sourceMap.sources, ['a.vert', 'a.frag']);
    assert.deepEqual(ordinary, ORDINARY);
    assert.deepEqual(fs.readdirSync(application.at('out')), ['main.js']);
    assert.doesNotMatch(readText(application.at('out/main.js')), /WebAssembly|wasm|AGFzbQ/);
  });

  test(`${name}: a refusal fails the build at its source line`, async () => {
    const application = newApplication({ 'shaders/a.vert.spv': POINTS, 'main.js': "export { default } from './shaders/a.vert.spv';" });
    await assert.rejects(bundle(application), /shaders\/a\.vert:3: .*--allow point-size/);
  });

  test(`${name}: GLSL, with includes and macros`, needsGlsl, async () => {
    const application = newApplication({
      'shaders/A.FRAG': asOnWindows(fragment('NEAR, FAR, GIVEN, 1', '#include "lib\\near é.glsl"\n#include <far.glsl>')),
      'shaders/lib/near é.glsl': asOnWindows('#define NEAR 0.125'), 'shaders/far.glsl': '#error not for <>', 'common/far.glsl': '#define FAR 0.375',
      'main.js': "export { default } from './shaders/A.FRAG';",
    });
    const options = { include: 'common', defines: { GIVEN: '0.625' } };
    assert.deepEqual(await bundle(application, options), []);
    const { wgsl, sourceMap } = (await importBundle(application)).default;
    assert.match(wgsl, /0\.125, 0\.375, 0\.625/);
    assert.equal(sourceMap.sources[0], 'shaders/A.FRAG');
    assert.doesNotMatch(readText(application.at('out/main.js')), /WebAssembly|wasm|spirv2wgsl-js-/);

    application.save('common/far.glsl', '\nint a = b;');
    await assert.rejects(bundle(application, options), /common\/far\.glsl:2: 'b' : undeclared identifier/);
  });
}

test('Rollup needs no JSON plugin for a project', async () => {
  const application = newApplication({
    'a.vert.spv': VERTEX, 'main.js': "export { default } from './a.json';",
    'a.json': '{ "version": 1, "pipelines": { "__proto__": { "stages": ["a.vert.spv"] } } }',
  });
  await BUNDLERS.rollup(application);
  assert.deepEqual(Object.keys((await importBundle(application)).default.pipelines), ['__proto__']);
});

test('imports with a query are left to the bundler', async () => {
  const application = newApplication({ 'a.frag': 'any text', 'main.js': "export { default } from './a.frag?raw';" });
  await BUNDLERS.vite(application);
  assert.equal((await importBundle(application)).default, 'any text');
});

test('wrong options are refused by name', async () => {
  assert.throws(() => spirv2wgsl.vite({ defines: { A: '1\n2' } }), /defines\.A: a definition must be one line/);
  assert.throws(() => spirv2wgsl.vite({ include: [3] }), /include: expected/);
  assert.throws(() => spirv2wgsl.vite({ splitStages: true }), /splitStages does not apply/);
  await assert.rejects(importThroughPlugin(newApplication({ 'a.vert.spv': VERTEX }), 'a.vert.spv', { flipX: true }), /no option flipX/);
});
