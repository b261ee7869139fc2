// Makes one well-defined GLSL compute or fragment shader from a seed.
import { Random } from '../lib/random.mjs';
import { Addresses } from './addresses.mjs';
import { Aliases } from './aliases.mjs';
import { Atomics } from './atomics.mjs';
import { declareBuffers } from './buffers.mjs';
import { Cooperation } from './cooperation.mjs';
import { literal } from './expressions.mjs';
import { Fragment, PIXEL } from './fragment.mjs';
import { Handles } from './handles.mjs';
import { PAIR } from './idioms.mjs';
import { Scope } from './scope.mjs';
import { Specialization } from './specialization.mjs';
import { braces, declareStruct, observe, statements, valueOf } from './statements.mjs';
import { Palette, UINT } from './types.mjs';

/** @import { Expressions } from './expressions.mjs' */
/** @import { Type, Variable } from './types.mjs' */

/**
 * Something that only some programs have. Where `expression` or `statement` gives nothing, another choice is made.
 * @typedef {object} Feature
 * @property {string[]} declarations
 * @property {Variable[]} [variables] Globals that any code may use
 * @property {(globals: Scope) => string[]} [functions] Definitions of those that its code calls
 * @property {(expressions: Expressions, type: Type) => string | undefined} [expression]
 * @property {(scope: Scope) => string[] | undefined} [statement]
 * @property {(scope: Scope) => string[]} [closing] Lines for the end of main, so that it is used at least once
 */
/**
 * @typedef {object} Program
 * @property {Random} random
 * @property {Palette} palette
 * @property {string} invocation A uint that numbers the invocations from 0
 * @property {{ name: string, result?: Type, parameters: object[] }[]} functions
 * @property {number} nameCount
 * @property {Feature[]} features The next six among them
 * @property {Specialization} [specialization]
 * @property {Fragment} [fragment]
 * @property {Atomics} [atomics]
 * @property {Cooperation} [cooperation]
 * @property {Handles} [handles]
 * @property {Addresses} [addresses]
 */

const LANES = 8;
const IMAGE_EXTENSIONS = ['GL_EXT_samplerless_texture_functions', 'GL_EXT_shader_image_load_formatted'];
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
  const handles = (program.handles?.parameterTypes(0, 2) ?? []).map((type, index) => ({
    direction: 'in',
    type,
    name: `passed${index}`,
  }));
  const scope = globals.nested({ leave, handles, budget: { statements: random.integer(2, 6), calls: 1 } });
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
  for (const handle of handles) parameters.splice(random.integer(0, parameters.length), 0, handle);
  if (handles.length) opening.push(`trace += ${program.handles.use(scope, handles[0])};`);
  const body = [...opening, ...statements(scope, 2, 4)];
  const observed = scope.variables.slice(globals.variables.length).flatMap((variable) => observe(scope, variable, 1));
  const name = `function${program.functions.length}`;
  if (result) observed.push(...leave(scope));
  program.functions.push({ name, result, parameters });
  const list = parameters.map(({ direction, type, name }) => `${direction} ${type.name} ${name}`).join(', ');
  return braces(`${result?.name ?? 'void'} ${name}(${list})`, [...body, ...observed]);
}

function declareMain(globals) {
  const { random, program } = globals,
    { cooperation, fragment, features, invocation } = program;
  const finish = (scope) => [...(fragment?.outputs(scope) ?? []), `traces[${invocation}] = trace;`];
  // An invocation that left early would miss the barriers, or the discard that all make together.
  const staysTogether = cooperation || fragment?.discardsTogether;
  const leave = staysTogether ? undefined : (scope) => [...finish(scope), 'return;'];
  // A translator takes short cuts where a function has no branch, so some programs are little but their closing lines.
  const length = random.chance(fragment?.discardsTogether ? 0.5 : 0.04) ? random.integer(0, 1) : random.integer(8, 16);
  const scope = globals.nested({ leave, budget: { statements: length, calls: 3 } });
  const rest = (least, most) => [
    ...statements(scope, least, most),
    ...features.flatMap((feature) => feature.closing?.(scope) ?? []),
  ];
  const body = cooperation ? cooperation.around(scope, () => rest(1, 3)) : rest(5, 9);
  const observed = scope.variables.filter(
    ({ type, isWritable }) => !type.isBlock && (isWritable || random.chance(0.4)),
  );
  return braces('void main()', [
    ...(fragment?.opening() ?? []),
    `trace = traces[${invocation}] + 1u;`,
    ...body,
    ...observed.flatMap((variable) => observe(scope, variable, 2)),
    ...finish(scope),
  ]);
}

/** @type {(random: Random, hasSizedIntegers: boolean) => Program} */
function chooseFeatures(random, hasSizedIntegers) {
  const isFragment = random.chance(0.25),
    cooperates = !isFragment && random.chance(0.25);
  /** @type {Program} */
  const program = {
    random,
    palette: new Palette(random, hasSizedIntegers),
    invocation: isFragment ? PIXEL : 'gl_GlobalInvocationID.x',
    functions: [],
    nameCount: 0,
    features: [],
  };
  /** @type {<T extends Feature>(feature: T) => T} */
  const add = (feature) => {
    program.features.push(feature);
    return feature;
  };
  if (random.chance(0.35)) program.specialization = add(new Specialization(program, isFragment ? 0 : LANES));
  if (isFragment) program.fragment = add(new Fragment(program));
  if (isFragment || cooperates) program.atomics = add(new Atomics(program));
  if (cooperates) program.cooperation = add(new Cooperation(program, LANES));
  if (random.chance(0.3)) add(new Aliases(program));
  const hasAddresses = random.chance(0.3);
  if (random.chance(isFragment ? 0.6 : 0.25))
    program.handles = add(new Handles(program, isFragment, hasAddresses || hasSizedIntegers));
  if (hasAddresses) program.addresses = add(new Addresses(program));
  return program;
}

/**
 * @param {number} seed
 * @returns {{ source: string, stage: 'comp' | 'frag', vulkanMinor: number }} With the Vulkan version to compile for
 */
export function generateProgram(seed) {
  const random = new Random(seed),
    hasSizedIntegers = random.chance(0.25);
  const program = chooseFeatures(random, hasSizedIntegers),
    { features, fragment, palette } = program;
  const buffers = declareBuffers(program);
  const variables = [
    ...buffers.variables,
    ...features.flatMap((feature) => feature.variables ?? []),
    // Reading the trace makes branches depend on the invocation and on all that went before.
    ...Array(3).fill({ name: 'trace', type: UINT }),
  ];
  const globals = new Scope(program, variables, { nesting: 0 });
  const extensions = [
    'GL_EXT_scalar_block_layout',
    ...(hasSizedIntegers ? SIZED_INTEGER_EXTENSIONS : []),
    ...(program.handles ? IMAGE_EXTENSIONS : []),
    ...(program.addresses ? ['GL_EXT_buffer_reference', 'GL_EXT_buffer_reference_uvec2'] : []),
  ];
  const lines = [
    '#version 450',
    ...extensions.map((name) => `#extension ${name} : require`),
    ...(fragment ? [] : [`layout(local_size_x = ${LANES}) in;`]),
    ...palette.structs.flatMap(declareStruct),
    ...buffers.lines,
    ...features.flatMap((feature) => feature.declarations),
    'uint trace;',
    PAIR,
    ...random.list(1, 3, () => {
      const type = palette.any();
      return `${type.name} ${globals.declare('global', type)} = ${literal(random, type)};`;
    }),
    ...features.flatMap((feature) => feature.functions?.(globals) ?? []),
    ...random.list(0, 3, () => declareFunction(globals)).flat(),
    ...declareMain(globals),
  ];
  // glslang changes the width of an unsigned specialization constant in a way that needs SPIR-V 1.4.
  const leastMinor = hasSizedIntegers ? (program.specialization ? 2 : 1) : 0;
  return {
    source: `${lines.join('\n')}\n`,
    stage: fragment ? 'frag' : 'comp',
    vulkanMinor: program.addresses ? 2 : random.integer(leastMinor, 2),
  };
}
