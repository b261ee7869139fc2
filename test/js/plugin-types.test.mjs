// The declarations that the plugin writes, judged by TypeScript and by what spirv2wgsl/webgpu packs.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { test } from 'node:test';
import { newApplication, VERTEX } from './lib/application.mjs';
import { BUNDLERS, importBundle, importThroughPlugin } from './lib/bundlers.mjs';
import { inRepository, readText } from './lib/files.mjs';

const compute = (radius) => `#version 450
#extension GL_ARB_gpu_shader_int64 : require
struct Light { vec3 position; ${radius} radius; };
struct string { int x; };
layout(binding = 0) buffer Scene { mat2 turn; uint64_t seed; float target; string text; Light lights[2]; vec2 points[]; } scene;
layout(push_constant) uniform Common { int step; } pushed;
void main() { scene.target = float(pushed.step); }
`;

test('values of the types are packed, and a wrong member is an error', async () => {
  const application = newApplication({
    'a.comp.spv': compute('float'), 'b.comp.spv': compute('vec2'),
    'game.json': { version: 1, pipelines: { a: { stages: ['a.comp.spv'] }, "*/ b's": { stages: ['b.comp.spv'] } } },
    'main.js': "export * from './use.ts';",
    'use.ts': `
      import { pack, unpack } from 'spirv2wgsl/webgpu';
      import shader, { wgsl, type Light, type Scene, type Structs } from './a.comp.spv';
      import game, { type Common, type Structs as OfGame } from './game.json';
      // @ts-expect-error: it holds a struct that differs between the pipelines
      import type { Scene as Ambiguous } from './game.json';

      const light: Light = { position: new Float32Array([1, 2, 3]), radius: 4 };
      const text: Structs['string'] = { x: 1 };
      const scene: Scene = { turn: [[1, 2], [3, 4]], seed: 5n, target: 6, text, lights: [light, light], points: new Float32Array(4) };
      const other: OfGame["*/ b's"]['Light'] = { position: [1, 2, 3], radius: [4, 5] };
      export const back = unpack<Scene>(shader, 'Scene', pack<Scene>(shader, 'Scene', { ...scene, turn: [1, 2, 3, 4], points: [[7, 8]] }));
      export const sizes = [pack(shader, 'Scene', scene), pack(game.pipelines["*/ b's"], 'Light', other), pack<Common>(shader, 'Common', { step: 1 })];

      function mistakes() {
        // @ts-expect-error: no such member
        pack<Light>(shader, 'Light', { position: [1, 2, 3], radius: 4, radios: 4 });
        // @ts-expect-error: a member is missing
        pack<Light>(shader, 'Light', { position: [1, 2, 3] });
        // @ts-expect-error: a vector is no number
        light.position = 1;
        // @ts-expect-error: 64 bits need a bigint
        scene.seed = 5;
        // @ts-expect-error: structs are no numbers
        scene.lights = new Float32Array(8);
        // @ts-expect-error: no such pipeline
        game.pipelines.c;
        // @ts-expect-error: it is a string
        wgsl.toFixed();
      }`,
    'tsconfig.json': {
      files: ['use.ts'],
      compilerOptions: {
        strict: true, noEmit: true, skipDefaultLibCheck: true, target: 'es2022', module: 'preserve', allowArbitraryExtensions: true,
        types: ['@webgpu/types'], typeRoots: [inRepository('node_modules')],
      },
    },
  });
  await BUNDLERS.esbuild(application);
  const { back, sizes } = await importBundle(application);
  assert.deepEqual([back.turn, back.seed, back.target, back.lights[1].radius, back.points[0]], [[[1, 2], [3, 4]], 5n, 6, 4, [7, 8]]);
  assert.ok(sizes.every(({ byteLength }) => byteLength > 0));
  const { status, stdout } = spawnSync(inRepository('node_modules/.bin/tsc'), { cwd: application.root, encoding: 'utf8' });
  assert.deepEqual([status, stdout], [0, '']);
});

test("declarations follow the shader, can be switched off, and replace no file of the user's", async () => {
  const application = newApplication({ 'a.vert.spv': VERTEX }), declarations = application.at('a.vert.d.spv.ts');
  await importThroughPlugin(application, 'a.vert.spv', { types: false });
  assert.ok(!fs.existsSync(declarations));

  await importThroughPlugin(application, 'a.vert.spv');
  application.save('a.vert.spv', VERTEX.replaceAll('view', 'camera'));
  await importThroughPlugin(application, 'a.vert.spv');
  assert.match(readText(declarations), /"camera": \$\.Matrix/);

  fs.writeFileSync(declarations, 'mine');
  const { warnings } = await importThroughPlugin(application, 'a.vert.spv');
  assert.match(warnings[0], /the types were not saved: the plugin did not write this file/);
  assert.equal(readText(declarations), 'mine');
});
