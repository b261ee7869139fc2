// Random statements, as lists of lines. Every loop is bounded by a counter that its body cannot write, and every
// variable has an initializer.
import { constantComposites } from './composites.mjs';
import { Expressions } from './expressions.mjs';
import { idioms } from './idioms.mjs';
import { BOOL, INT, partsOf, UINT } from './types.mjs';

const MAX_NESTING = 4;

export const indent = (lines) => lines.map((line) => `  ${line}`);
export const braces = (head, lines, tail = '') => [`${head} {`.trim(), ...indent(lines), `}${tail}`];
export const valueOf = (scope, type, depth = scope.random.integer(1, 2)) => new Expressions(scope, depth).of(type);

/** @type {(type: import('./types.mjs').Type) => string[]} */
export const declareStruct = ({ name, members }) =>
  braces(`struct ${name}`, members.map((member) => `${member.type.name} ${member.name};`), ';');

// One scalar of a variable, as a uint.
export function wordFrom(scope, { name, type }) {
  let scalar = type;
  while (scalar.kind !== 'scalar') scalar = scope.random.pick(partsOf(scalar));
  const value = name + scope.pathTo(type, scalar, (length) => scope.random.integer(0, length - 1));
  if (scalar.bits === 64) return `(uint(${value}) + 3u * uint(${value} >> 32))`;
  return scalar.base === 'float' ? `uint(int(${value}))` : `uint(${value})`;
}

// Mixes scalars of a variable into the trace, so that a wrong value reaches the output.
export function observe(scope, variable, count) {
  return Array.from(
    { length: variable.type.kind === 'scalar' ? 1 : count },
    () => `trace = trace * 31u + ${wordFrom(scope, variable)};`,
  );
}

function declaration(scope) {
  const type = scope.palette.any(),
    value = valueOf(scope, type);
  return [`${type.name} ${scope.declare('local', type)} = ${value};`];
}

/** @type {(scope: import('./scope.mjs').Scope) => string[]} */
function constantDeclarations(scope) {
  const { lines, variables } = constantComposites(scope, (type) => valueOf(scope, type, 0));
  return [...lines, ...variables.flatMap((variable) => observe(scope, variable, 2))];
}

// Takes the type from a variable, so that whole structs and arrays are assigned too.
function assignment(scope) {
  const { random } = scope;
  let { type } = random.pick(scope.variables.filter(({ isWritable }) => isWritable));
  while (type.kind !== 'scalar' && (type.isBlock || random.chance(0.45))) type = random.pick(partsOf(type));
  if (type.kind === 'vector' && random.chance(0.5)) type = scope.palette.simple();
  const text = new Expressions(scope, random.integer(2, 3)).assignment(type);
  return text && [`${text.slice(1, -1)};`];
}

export function jump(scope) {
  const { mayBreak, mayContinue, leave } = scope.context;
  const jumps = [...(mayBreak ? [() => ['break;']] : []), ...(mayContinue ? [() => ['continue;']] : [])];
  return scope.random.pick([...jumps, ...jumps, ...(leave ? [() => leave(scope)] : [])])?.();
}

// `chanceOfJump` is the chance that the block ends in a break, continue or return.
export function block(parent, changes = {}, { least = 1, most = 3, chanceOfJump = 0 } = {}) {
  const scope = parent.nested({ nesting: parent.context.nesting + 1, ...changes }),
    { random } = scope;
  const lines = statements(scope, least, most);
  const observed = scope.variables.slice(parent.variables.length).flatMap((variable) => observe(scope, variable, 2));
  // The marker shows that the block ran, and when.
  const marker = random.chance(0.7) ? [`trace = trace * 5u + ${random.integer(1, 99)}u;`] : [];
  return [...lines, ...observed, ...marker, ...((random.chance(chanceOfJump) && jump(scope)) || [])];
}

function selection(scope) {
  const branch = () => block(scope, {}, { least: 0, most: 2, chanceOfJump: 0.35 });
  const lines = braces(`if (${valueOf(scope, BOOL)})`, branch());
  return scope.random.chance(0.5) ? [...lines, ...braces('else', branch())] : lines;
}

function loop(parent) {
  const { random } = parent;
  const limit = random.choose([
    [1, () => random.integer(2, 4)],
    [1, () => `(${valueOf(parent, INT, 0)} & 3)`],
    [1, () => parent.program.specialization?.loopLimit()],
  ]);
  const scope = parent.nested();
  const counter = scope.declare('counter', INT, false);
  const body = block(scope, { mayBreak: true, mayContinue: true }, { chanceOfJump: 0.05 });
  const also = random.chance(0.3) ? ` && ${valueOf(scope, BOOL, 1)}` : '';
  const step = random.chance(0.4) ? `, trace += ${valueOf(scope, UINT, 1)}` : '';
  const start = `int ${counter} = 0;`;
  return random.choose([
    [3, () => braces(`for (${start} ${counter} < ${limit}${also}; ${counter}++${step})`, body)],
    [1, () => [start, ...braces(`while (${counter}++ < ${limit}${also})`, body)]],
    [1, () => [start, ...braces('do', body, ` while (++${counter} < ${limit}${also});`)]],
    [1, () => [start, ...braces('while (true)', [`if (${counter}++ >= ${limit}) break;`, ...body])]],
  ]);
}

// Cases come in any order, with the default anywhere or missing; one without a break falls through.
function multiway(scope) {
  const { random } = scope,
    signed = random.chance(0.5);
  const selector = signed ? `(${valueOf(scope, INT, 1)} & 3) - 1` : `${valueOf(scope, UINT, 1)} % 5u`;
  const labels = [...(signed ? [-1, 0, 1, 2] : ['0u', '1u', '2u', '3u']).map((value) => `case ${value}:`), 'default:'];
  const takeLabel = () => labels.splice(random.integer(0, labels.length - 1), 1);
  return braces(
    `switch (${selector})`,
    random
      .list(2, 4, (index) => [
        ...takeLabel(),
        ...(index === 0 && random.chance(0.3) ? takeLabel() : []),
        ...braces('', block(scope, { mayBreak: true }, { least: 0, most: 2, chanceOfJump: 0.15 })),
        ...(random.chance(0.55) ? ['break;'] : []),
      ])
      .flat(),
  );
}

function guardedJump(scope) {
  const lines = jump(scope);
  return lines && braces(`if (${valueOf(scope, BOOL, 1)})`, lines);
}

function call(scope) {
  const text = new Expressions(scope, 1).call(() => true);
  return text && [`${text};`];
}

export function statements(scope, least, most) {
  const {
    random,
    context: { budget, nesting },
  } = scope;
  const compound = nesting < MAX_NESTING ? 1 : 0;
  return random
    .list(least, most, () =>
      budget.statements-- <= 0
        ? []
        : random.choose([
            [2, () => declaration(scope)],
            [1, () => constantDeclarations(scope)],
            [5, () => assignment(scope)],
            [1, () => [`trace = trace * 6u + ${valueOf(scope, UINT, 3)};`]],
            [2, () => call(scope)],
            [scope.context.mayBreak ? 3 : 0.5, () => guardedJump(scope)],
            ...scope.program.features.map((feature) => [2, () => feature.statement?.(scope)]),
            [3 * compound, () => selection(scope)],
            [3 * compound, () => loop(scope)],
            [2 * compound, () => multiway(scope)],
            [5 * compound, () => random.pick(idioms)(scope)],
          ]),
    )
    .flat();
}
