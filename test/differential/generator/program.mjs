// Makes one well-defined GLSL compute shader from a seed.
import { Random } from '../lib/random.mjs';
import { declareBuffers } from './buffers.mjs';
import { Cooperation } from './cooperation.mjs';
import { literal } from './expressions.mjs';
import { Scope } from './scope.mjs';
import { braces, observe, statements, valueOf } from './statements.mjs';
import { Palette, UINT } from './types.mjs';

const LANES = 8;
const STORE_TRACE = 'traces[gl_GlobalInvocationID.x] = trace;';
const SIZED_INTEGER_EXTENSIONS = [
  'GL_EXT_shader_explicit_arithmetic_types',
  'GL_EXT_shader_8bit_storage',
  'GL_EXT_shader_16bit_storage',
];

function declareFunction(globals) {
  const { random, palette, program } = globals;
  // Mostly types that other code has variables of, so that calls can be made.
  const commonType = () =>
    random.choose([
      [3, () => palette.integer()],
      [1, () => palette.any()],
      [1, () => random.pick(globals.variables.slice(-3)).type],
    ]);
  const result = random.chance(0.8) ? commonType() : undefined;
  const leave = (scope) => [result ? `return ${valueOf(scope, result, 1)};` : 'return;'];
  const scope = globals.nested({ leave, budget: { statements: random.integer(2, 6), calls: 1 } });
  const opening = [];
  const parameters = random.list(0, 3, () => ({
    direction: random.pick(['in', 'in', 'out', 'inout']),
    type: commonType(),
  }));
  // An out parameter holds nothing until it is written, so it comes into scope only then.
  for (const parameter of [...parameters].sort((a, b) => (a.direction === 'out') - (b.direction === 'out'))) {
    const value = parameter.direction === 'out' && valueOf(scope, parameter.type, 1);
    parameter.name = scope.declare('parameter', parameter.type);
    if (value) opening.push(`${parameter.name} = ${value};`);
  }
  const body = [...opening, ...statements(scope, 2, 4)];
  const observed = scope.variables.slice(globals.variables.length).flatMap((variable) => observe(scope, variable, 1));
  const name = `function${program.functions.length}`;
  if (result) observed.push(...leave(scope));
  program.functions.push({ name, result, parameters });
  const list = parameters.map(({ direction, type, name }) => `${direction} ${type.name} ${name}`).join(', ');
  return braces(`${result?.name ?? 'void'} ${name}(${list})`, [...body, ...observed]);
}

function declareMain(globals, cooperation) {
  const { random } = globals;
  // An invocation that left early would miss the barriers.
  const leave = cooperation ? undefined : () => [STORE_TRACE, 'return;'];
  const scope = globals.nested({ leave, budget: { statements: random.integer(8, 16), calls: 3 } });
  const body = cooperation
    ? [
        ...cooperation.opening(),
        ...random.list(1, 2, () => cooperation.phase(scope)).flat(),
        ...statements(scope, 1, 3),
        ...cooperation.closing(),
      ]
    : statements(scope, 5, 9);
  const observed = scope.variables.filter(
    ({ type, isWritable }) => !type.isBlock && (isWritable || random.chance(0.4)),
  );
  return braces('void main()', [
    'trace = traces[gl_GlobalInvocationID.x] + 1u;',
    ...body,
    ...observed.flatMap((variable) => observe(scope, variable, 2)),
    STORE_TRACE,
  ]);
}

// Returns the source, and the minor Vulkan version to compile it for.
export function generateProgram(seed) {
  const random = new Random(seed),
    hasSizedIntegers = random.chance(0.25);
  const program = { random, palette: new Palette(random, hasSizedIntegers), functions: [], nameCount: 0 };
  const cooperation = random.chance(0.2) ? new Cooperation(program, LANES) : undefined;
  program.atomicStatement = (scope) => cooperation?.atomicStatement(scope);
  const buffers = declareBuffers(program);
  // Reading the trace makes branches depend on the invocation and on all that went before.
  const globals = new Scope(program, [...buffers.variables, ...Array(3).fill({ name: 'trace', type: UINT })], {
    nesting: 0,
  });
  const extensions = ['GL_EXT_scalar_block_layout', ...(hasSizedIntegers ? SIZED_INTEGER_EXTENSIONS : [])];
  const lines = [
    '#version 450',
    ...extensions.map((name) => `#extension ${name} : require`),
    `layout(local_size_x = ${LANES}) in;`,
    ...program.palette.structs.flatMap(({ name, members }) =>
      braces(
        `struct ${name}`,
        members.map((member) => `${member.type.name} ${member.name};`),
        ';',
      ),
    ),
    ...buffers.lines,
    ...(cooperation?.declarations() ?? []),
    'uint trace;',
    ...random.list(1, 3, () => {
      const type = program.palette.any();
      return `${type.name} ${globals.declare('global', type)} = ${literal(random, type)};`;
    }),
    ...random.list(0, 3, () => declareFunction(globals)).flat(),
    ...declareMain(globals, cooperation),
  ];
  return { source: `${lines.join('\n')}\n`, vulkanMinor: random.integer(hasSizedIntegers ? 1 : 0, 2) };
}
