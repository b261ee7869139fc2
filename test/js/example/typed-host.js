// Only type-checked, beside the example: what the plugin and the translator give must fit spirv2wgsl/webgpu.
/** @import { View } from './project.json' */
import { createTranslator } from 'spirv2wgsl';
import { createBuffer, createComputePipeline, createEncoder, createRenderPipeline, pack, requestDevice } from 'spirv2wgsl/webgpu';
import game from './project.json';

const { translate, link, project } = await createTranslator();
const spirv = new Uint8Array();
const kernel = translate(spirv), split = link([spirv], { splitStages: true }), all = project({ pipelines: { a: { stages: [spirv] } } });
const device = await requestDevice([game, split, all, { shader: kernel, constants: { 0: 1n } }]);
await createRenderPipeline(device, split);
await createRenderPipeline(device, [all.pipelines.a, game.pipelines.sprite]);

const buffer = createBuffer(device, game.pipelines.sprite, { set: 0, binding: 0 }, /** @satisfies {View} */ ({ size: [1, 2] }));
// @ts-expect-error The member is misspelled.
pack(game.pipelines.sprite, 'View', /** @satisfies {View} */ ({ seize: [1, 2] }));

const pass = createEncoder(device).beginComputePass();
pass.setPipeline(await createComputePipeline(device, kernel));
pass.setDescriptorSet(0, { 0: buffer, 1: [{ buffer, size: 4 }, null], 2: { magFilter: 'linear' } }, { 1: [0, 256] });
// @ts-expect-error A compute pass takes no render pipeline.
pass.setPipeline(await createRenderPipeline(device, split));
// @ts-expect-error A filter is misspelled.
pass.setDescriptorSet(0, { 0: { magFilter: 'liner' } });
