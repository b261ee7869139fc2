// The shapes that the optimizer looks for, with random statements inside them. amend.mjs takes the names from the
// variables called `unnamed`.
import { block, braces, jump, valueOf } from './statements.mjs';
import { BOOL, INT, UINT } from './types.mjs';

/** @import { Scope } from './scope.mjs' */

export const PAIR = 'struct Pair { uint first, second; };';

/** @type {(scope: Scope) => string} */
const hidden = (scope) => `unnamed${scope.program.nameCount++}`;
/** @type {(value: string) => string} */
const note = (value) => `trace = trace * 7u + uint(${value});`;
/** @type {(scope: Scope, changes?: object) => string[]} */
const filler = (scope, changes) => block(scope, changes, { least: 0, most: 1 });
const IN_LOOP = { mayBreak: true, mayContinue: true };

/**
 * Arms that set a tag, and a branch on it.
 * @param {Scope} scope
 */
function tagged(scope) {
  const { random } = scope,
    tag = hidden(scope);
  const set = () => (random.chance(0.8) ? [`${tag} = ${random.integer(0, 2)}u;`] : []);
  /** @type {(depth: number) => string[]} */
  const choice = (depth) =>
    ['if', 'else'].flatMap((word) =>
      braces(
        word === 'if' ? `if (${valueOf(scope, BOOL, 1)})` : word,
        depth && random.chance(0.3) ? choice(depth - 1) : [...filler(scope), ...set()],
      ),
    );
  return [
    `uint ${tag} = ${random.integer(0, 2)}u;`,
    ...choice(1),
    ...braces(`if (${tag} ${random.pick(['==', '!=', '<'])} 1u)`, jump(scope) ?? filler(scope)),
    ...(random.chance(0.5) ? [note(tag)] : []),
  ];
}

/**
 * Rust's `a..b`, through structs for the range and the option.
 * @param {Scope} parent
 */
function exclusiveRange(parent) {
  const [range, option] = [hidden(parent), hidden(parent)],
    scope = parent.nested();
  return [
    `Pair ${range} = Pair(${parent.random.integer(0, 1)}u, ${valueOf(parent, UINT, 0)} % 4u);`,
    ...braces('while (true)', [
      `Pair ${option};`,
      ...braces(`if (${range}.first < ${range}.second && ${range}.first < 3u)`, [
        `${option} = Pair(1u, ${range}.first);`,
        `${range} = Pair(${range}.first + 1u, ${range}.second);`,
      ]),
      `else ${option} = Pair(0u, 0u);`,
      `if (${option}.first == 0u) break;`,
      `uint ${scope.declare('unnamed', UINT, false)} = ${option}.second;`,
      ...block(scope, IN_LOOP, { most: 2 }),
    ]),
    ...(parent.random.chance(0.3) ? [note(`${range}.first`)] : []),
  ];
}

/**
 * Rust's `a..=b`.
 * @param {Scope} parent
 */
function inclusiveRange(parent) {
  const { random } = parent,
    [at, isSpent] = [hidden(parent), hidden(parent)],
    end = random.pick([-1, 2, 2, 0x7fffffff]),
    start = `${end} - (${valueOf(parent, INT, 0)} & 3)`;
  const scope = parent.nested(),
    item = scope.declare('unnamed', INT, false);
  return [
    `int ${at} = ${start};`,
    `bool ${isSpent} = false;`,
    ...braces('while (true)', [
      `if (${isSpent}) break;`,
      `if (${at} > ${end}) break;`,
      `int ${item} = ${at};`,
      `if (${at} < ${end}) ${at}++; else ${isSpent} = true;`,
      note(item),
      ...filler(scope, IN_LOOP),
    ]),
    ...(random.chance(0.3) ? [note(random.pick([at, isSpent]))] : []),
  ];
}

/**
 * Values that only some paths of a loop change, exchange or read.
 * @param {Scope} parent
 */
function carried(parent) {
  const { random } = parent,
    names = [hidden(parent), hidden(parent), hidden(parent)],
    counter = hidden(parent);
  const scope = parent.nested(IN_LOOP),
    any = () => random.pick(names);
  /** @type {(depth: number) => string[]} */
  const steps = (depth) =>
    random
      .list(1, 3, () =>
        random.choose([
          [2, () => [`${any()} = ${random.pick([any(), `${any()} + 1u`, `${random.integer(0, 2)}u`])};`]],
          [1, () => [`${any()} = ${valueOf(scope, BOOL, 0)} ? ${valueOf(scope, UINT, 1)} : ${any()};`]],
          [1, () => [note(any())]],
          [2 * depth, () => branch(depth - 1)],
        ]),
      )
      .flat();
  /** @type {(depth: number) => string[]} */
  const branch = (depth) => [
    ...braces(`if ((${random.pick([any(), 'trace'])} + ${counter}) % 3u == 0u)`, [
      ...steps(depth),
      ...((random.chance(0.25) && jump(scope)) || []),
    ]),
    ...(random.chance(0.4) ? braces('else', steps(depth)) : []),
  ];
  return [
    ...names.map((name) => `uint ${name} = ${valueOf(parent, UINT, 0)};`),
    ...braces(`for (uint ${counter} = 0u; ${counter} < 4u; ${counter}++)`, [...branch(1), ...steps(1)]),
    ...names.filter(() => random.chance(0.6)).map(note),
  ];
}

/**
 * Post-increments in indices and values.
 * @param {Scope} scope
 */
function stepping(scope) {
  const { random } = scope,
    [list, ...indices] = [hidden(scope), hidden(scope), hidden(scope)];
  const index = () => `(${random.pick(indices)}${random.pick(['++', '++', '--', ''])} & 3u)`;
  return [
    `uint ${list}[4] = uint[](2u, 3u, 5u, 7u);`,
    ...indices.map((name) => `uint ${name} = ${valueOf(scope, UINT, 0)};`),
    ...random.list(1, 3, () => `${list}[${index()}] ${random.pick(['=', '+='])} ${list}[${index()}] + ${index()};`),
    ...[...indices, `${list}[${index()}]`].map(note),
  ];
}

export const idioms = [tagged, tagged, exclusiveRange, inclusiveRange, carried, carried, stepping];
