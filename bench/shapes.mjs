// Modules that can be made any size, each in a way that could hide a quadratic cost.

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
const ASSEMBLED = [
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
  {
    name: 'many range loops',
    steps: 100,
    step: (i) => ({
      body: `OpBranch %head${i} %head${i} = OpLabel
        %range${i} = OpPhi %Pair %range %b${i} %rest${i} %back${i}
        %v${i + 1} = OpPhi %uint %v${i} %b${i} %sum${i} %back${i}
        OpLoopMerge %b${i + 1} %back${i} None OpBranch %next${i} %next${i} = OpLabel
        %at${i} = OpCompositeExtract %uint %range${i} 0 %end${i} = OpCompositeExtract %uint %range${i} 1
        %more${i} = OpULessThan %bool %at${i} %end${i}
        OpSelectionMerge %got${i} None OpBranchConditional %more${i} %some${i} %got${i} %some${i} = OpLabel
        %after${i} = OpIAdd %uint %at${i} %one %stepped${i} = OpCompositeInsert %Pair %after${i} %range${i} 0
        OpBranch %got${i} %got${i} = OpLabel
        %rest${i} = OpPhi %Pair %stepped${i} %some${i} %range${i} %next${i}
        %tag${i} = OpPhi %uint %one %some${i} %zero %next${i}
        OpSelectionMerge %done${i} None OpSwitch %tag${i} %done${i} 1 %work${i} %work${i} = OpLabel
        %square${i} = OpIMul %uint %v${i + 1} %v${i + 1} OpBranch %done${i} %done${i} = OpLabel
        %sum${i} = OpPhi %uint %square${i} %work${i} %v${i + 1} %got${i}
        %goes${i} = OpPhi %bool %true %work${i} %false %got${i}
        OpBranch %back${i} %back${i} = OpLabel OpBranchConditional %goes${i} %head${i} %b${i + 1} %b${i + 1} = OpLabel`,
    }),
  },
  {
    name: 'a chain of flags',
    steps: 300,
    step: (i) => ({
      body: `${selection(i, `OpStore %word %v${i}`)} %v${i + 1} = OpPhi %uint %zero %then${i} %${i % 2 ? `v${i}` : 'nine'} %b${i}`,
    }),
  },
];

/** @type {{name: string, steps: number, step: (i: number) => string}[]} */
const WRITTEN = [
  { name: 'many copies and steps', steps: 150, step: () => 'o[v++] = v > 9 ? twice(o[1], w) : w; twice(w, o[v]);' },
  { name: 'many tables', steps: 150, step: (i) => `{ const uint t[3] = uint[](1, 2, ${i}); v += t[v % 3]; }` },
  { name: 'many matrix products', steps: 150, step: () => 'p = m[0] * p.x + m[1] * p.y + m[2] * p.z + m[3] * p.w;' },
  {
    name: 'many narrow accesses',
    steps: 300,
    step: (i) => `bytes[v * 4 + ${i}] = uint8_t(uint(given[w * 4 + ${i}]) + 1); ${i % 16 ? '' : 'w += 2;'}`,
  },
  {
    name: 'many divergent barriers',
    steps: 100,
    step: () => 'if (o[v] > 1) { for (uint k = 0; k < 4; k++) { o[k] = v; barrier(); v += o[w]; } }',
  },
  { name: 'a long guarded stretch', steps: 150, step: () => 'if (o[v] > 9) return; barrier(); v += o[w];' },
];

/** @param {string[]} steps */
function glsl(steps) {
  return `#version 450
    #extension GL_EXT_shader_8bit_storage : require
    layout(binding = 0) buffer O { vec4 result; uint o[]; };
    layout(binding = 1) uniform U { mat4 m; };
    layout(binding = 2) buffer B { uint8_t bytes[]; };
    layout(binding = 3) readonly buffer G { uint8_t given[]; };
    uint twice(uint x, out uint y) { o[2] = x; y = 2 * x; return x; }
    void main() { uint v = o[0], w = o[1]; vec4 p = result;\n${steps.join('\n')}\no[0] = v + w; result = p; }\n`;
}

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
    %zero = OpConstant %uint 0 %one = OpConstant %uint 1 %nine = OpConstant %uint 9
    %true = OpConstantTrue %bool %false = OpConstantFalse %bool
    %Pair = OpTypeStruct %uint %uint %range = OpConstantComposite %Pair %zero %nine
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
 * @template T
 * @param {{name: string, steps: number, step: (i: number) => T}} shape
 * @param {string} extension
 * @param {(steps: T[]) => string} join
 */
function scalable({ name, steps, step }, extension, join) {
  /** @param {number} scale */
  const source = (scale) => join(Array.from({ length: steps * scale }, (_, i) => step(i)));
  return { name, extension, source };
}

export const SHAPES = [
  ...ASSEMBLED.map((shape) => scalable(shape, 'spvasm', assembly)),
  ...WRITTEN.map((shape) => scalable(shape, 'comp', glsl)),
];
