// Time and memory when the input grows tenfold, in each way that could hide a quadratic cost.
import { statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { keepBest, measure, run } from './tools.mjs';

/** @typedef {import('./tools.mjs').Setup} Setup */
/** @typedef {import('./tools.mjs').Row} Row */

/**
 * What step `i` adds to each section of a module, in SPIR-V assembly. Its body computes `%v{i + 1}` from `%v{i}`, so
 * no step is dead code.
 * @typedef {object} Step
 * @property {string} [names]
 * @property {string} [decorations]
 * @property {string} [types]
 * @property {string} [functions]
 * @property {string} body
 */

// A shared machine's speed drifts, and a long run catches a quiet moment less often than a short one.
const ROUNDS = 28;

/**
 * @param {number} i
 * @param {string} inside the instructions to run if `%v{i}` is above 1
 * @returns {string}
 */
function selection(i, inside) {
  return `%test${i} = OpUGreaterThan %bool %v${i} %one
    OpSelectionMerge %b${i + 1} None OpBranchConditional %test${i} %then${i} %b${i + 1}
    %then${i} = OpLabel ${inside} OpBranch %b${i + 1} %b${i + 1} = OpLabel`;
}

/**
 * @param {number} i
 * @param {string} pointer to a word that the step adds to, and then reads
 * @returns {string}
 */
function accumulate(i, pointer) {
  return `%old${i} = OpLoad %uint ${pointer} %v${i + 1} = OpIAdd %uint %old${i} %v${i} OpStore ${pointer} %v${i + 1}`;
}

/** @type {{name: string, steps: number, step: (i: number) => Step}[]} */
const SHAPES = [
  {
    name: 'long block',
    steps: 2000,
    step: (i) => ({
      body: i % 8 ? `%v${i + 1} = OpIMul %uint %v${i} %v${i % 8 === 4 ? i >> 1 : 0}` : accumulate(i, '%word'),
    }),
  },
  {
    name: 'many blocks',
    steps: 1000,
    step: (i) => ({ body: `${selection(i, `OpStore %word %v${i >> 1}`)} %v${i + 1} = OpLoad %uint %word` }),
  },
  {
    name: 'many functions',
    steps: 500,
    step: (i) => ({
      functions: `%f${i} = OpFunction %uint None %unary %x${i} = OpFunctionParameter %uint %start${i} = OpLabel
        %square${i} = OpIMul %uint %x${i} %x${i} OpReturnValue %square${i} OpFunctionEnd`,
      body: `%v${i + 1} = OpFunctionCall %uint %f${i} %v${i}`,
    }),
  },
  {
    name: 'many types',
    steps: 400,
    step: (i) => ({
      types: `%length${i} = OpConstant %uint ${i + 2} %array${i} = OpTypeArray %uint %length${i}
        %struct${i} = OpTypeStruct %uint %array${i} %pointer${i} = OpTypePointer Private %struct${i}
        %g${i} = OpVariable %pointer${i} Private`,
      body: `%p${i} = OpAccessChain %private %g${i} %zero ${accumulate(i, `%p${i}`)}`,
    }),
  },
  {
    name: 'many equal names',
    steps: 1000,
    step: (i) => ({
      names: `OpName %g${i} "same" OpName %v${i + 1} "same"`,
      types: `%g${i} = OpVariable %private Private`,
      body: accumulate(i, `%g${i}`),
    }),
  },
  {
    name: 'many phis',
    steps: 500,
    step: (i) => ({
      body: `${selection(i, `%square${i} = OpIMul %uint %v${i} %v${i}`)}
        %a${i} = OpPhi %uint %square${i} %then${i} %v${i} %b${i}
        %c${i} = OpPhi %uint %v${i} %then${i} %v0 %b${i}
        %v${i + 1} = OpIAdd %uint %a${i} %c${i}`,
    }),
  },
  {
    // WebGPU has 4 groups of 1000 bindings.
    name: 'many bindings',
    steps: 250,
    step: (i) => ({
      decorations: `OpDecorate %g${i} DescriptorSet ${1 + (i % 3)} OpDecorate %g${i} Binding ${Math.floor(i / 3)}`,
      types: `%g${i} = OpVariable %buffer StorageBuffer`,
      body: `%p${i} = OpAccessChain %stored %g${i} %zero ${accumulate(i, `%p${i}`)}`,
    }),
  },
];

/**
 * @param {Step[]} steps
 * @returns {string} a compute shader's assembly
 */
function assembly(steps) {
  /** @type {(section: keyof Step) => string} */
  const all = (section) => steps.map((step) => step[section] ?? '').join('\n');
  return `OpCapability Shader OpMemoryModel Logical GLSL450
    OpEntryPoint GLCompute %main "main" OpExecutionMode %main LocalSize 1 1 1
    ${all('names')}
    OpDecorate %Data Block OpMemberDecorate %Data 0 Offset 0
    OpDecorate %data DescriptorSet 0 OpDecorate %data Binding 0
    ${all('decorations')}
    %void = OpTypeVoid %bool = OpTypeBool %uint = OpTypeInt 32 0
    %procedure = OpTypeFunction %void %unary = OpTypeFunction %uint %uint
    %zero = OpConstant %uint 0 %one = OpConstant %uint 1
    %Data = OpTypeStruct %uint %buffer = OpTypePointer StorageBuffer %Data
    %stored = OpTypePointer StorageBuffer %uint %private = OpTypePointer Private %uint
    %data = OpVariable %buffer StorageBuffer
    ${all('types')}
    ${all('functions')}
    %main = OpFunction %void None %procedure %b0 = OpLabel
    %word = OpAccessChain %stored %data %zero %v0 = OpLoad %uint %word
    ${all('body')}
    OpStore %word %v${steps.length} OpReturn OpFunctionEnd\n`;
}

/**
 * @param {Setup} setup
 * @param {(typeof SHAPES)[number]} shape
 * @param {number} scale
 * @returns {string} the module's path
 */
function generate(setup, shape, scale) {
  const path = join(setup.scratch, `${shape.name} x${scale}.spv`);
  writeFileSync(`${path}asm`, assembly(Array.from({ length: shape.steps * scale }, (_, i) => shape.step(i))));
  run('spirv-as', '--target-env', 'vulkan1.1', `${path}asm`, '-o', path);
  return path;
}

/**
 * @param {Setup} setup
 * @returns {Row[]}
 */
export function measureGrowth(setup) {
  return SHAPES.flatMap((shape) => {
    const modules = [1, 10].map((scale) => generate(setup, shape, scale));
    // The command gives the reason if one is refused. The validator is too slow for the larger.
    run(join(setup.build, 'spirv2wgsl'), '--validate', modules[0]);
    run(join(setup.build, 'spirv2wgsl'), modules[1]);
    /** @type {Map<string, number>[]} */
    const [times, heaps] = [new Map(), new Map()];
    keepBest(heaps, measure(setup, join(setup.build, 'spirv2wgsl_heap'), modules));
    for (let round = 0; round < ROUNDS; round++) {
      keepBest(times, measure(setup, join(setup.build, 'spirv2wgsl_bench'), modules, { repeats: 5 }));
    }
    const input = `${Math.round(statSync(modules[1]).size / 1024)} KiB in`;
    return [
      { kind: 'time', unit: 'us', figures: [...times.values()] },
      { kind: 'heap', unit: 'KiB', figures: [...heaps.values()].map((bytes) => bytes / 1024) },
    ].map(({ kind, unit, figures: [small, large] }) => ({
      name: `Tenfold ${shape.name}: ${kind}`,
      value: large / small,
      atMost: 12,
      detail: `${Math.round(large)} ${unit} / ${Math.round(small)} ${unit}, ${input}`,
    }));
  });
}
