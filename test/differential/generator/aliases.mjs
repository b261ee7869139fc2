// Two or three blocks on one binding. Each gives an invocation the same bytes, so nothing races, and they hold only
// integers, so any bytes are a value.
import { Expressions } from './expressions.mjs';
import { braces, declareStruct, wordFrom } from './statements.mjs';
import { array, footprint, roundUp, UINT } from './types.mjs';

/** @import { Feature, Program } from './program.mjs' */
/** @import { Scope } from './scope.mjs' */
/** @import { Type, Variable } from './types.mjs' */

// Few, so that two accesses often overlap.
const RECORD_BYTES = 16;

/** @type {(program: Program) => Variable[]} */
function recordMembers({ random, palette }) {
  const members = [];
  // Every record must have the same size, which its members alone give it.
  for (let end = 0, widest = 1; roundUp(end, widest) < RECORD_BYTES; ) {
    const simple = palette.integer(random.pick([1, 1, 1, 2, 3, 4]));
    const type = random.chance(0.25) ? array(simple, random.integer(1, 4)) : simple;
    const { size, alignment } = footprint(type, 'std430', false);
    if (roundUp(end, alignment) + size > RECORD_BYTES) continue;
    end = roundUp(end, alignment) + size;
    widest = Math.max(widest, alignment);
    members.push({ name: `m${members.length}`, type });
  }
  return members;
}

/** @implements {Feature} */
export class Aliases {
  /** @type {string[]} */
  declarations = [];
  /** @type {Variable[]} */
  variables = [];

  /** @param {Program} program */
  constructor(program) {
    const { random, invocation } = program;
    this.random = random;
    this.invocation = invocation;
    let members = recordMembers(program);
    for (let index = 0, count = random.integer(2, 3); index < count; index++) {
      if (random.chance(0.5)) members = recordMembers(program);
      const type = { kind: 'struct', name: `Record${index}`, isBlock: true, members },
        isWritable = index === 0 || random.chance(0.5);
      const access = isWritable || random.chance(0.5) ? '' : 'readonly ';
      const head = `layout(binding = 4, std430) ${access}buffer Alias${index}`;
      this.declarations.push(...declareStruct(type), `${head} { ${type.name} at[]; } alias${index};`);
      this.variables.push({ name: `alias${index}.at[${invocation}]`, type, isWritable });
    }
  }

  /**
   * Each touches one block and nothing else, not even the invocation's id, so only the aliasing keeps a call of it in
   * place.
   * @param {Scope} globals
   */
  functions(globals) {
    return this.variables.flatMap((variable, index) => {
      const view = { ...variable, name: `alias${index}.at[own]` };
      const words = this.random.list(2, 4, () => wordFrom(globals, view));
      const { place, type } = this.#scalarOf(globals, view);
      const store = `${place} = ${type.name}(word);`;
      return [
        ...braces(`uint peek${index}(uint own)`, [`return ${words.join(' + 3u * ')};`]),
        ...(view.isWritable ? braces(`uint poke${index}(uint own, uint word)`, [store, 'return word;']) : []),
      ];
    });
  }

  /** @type {(scope: Scope, view: Variable) => { place: string, type: Type }} */
  #scalarOf(scope, view) {
    let { type } = this.random.pick(view.type.members);
    while (type.element) type = type.element;
    return { place: view.name + scope.pathTo(view.type, type, (count) => this.random.integer(0, count - 1)), type };
  }

  /** @type {(scope: Scope, view: Variable) => string} */
  #read(scope, view) {
    return this.random.chance(0.7) ? `peek${this.variables.indexOf(view)}(${this.invocation})` : wordFrom(scope, view);
  }

  /** @type {(expressions: Expressions, view: Variable) => string} */
  #write(expressions, view) {
    const { random } = this;
    if (random.chance(0.3))
      return `poke${this.variables.indexOf(view)}(${this.invocation}, ${expressions.operand(UINT)})`;
    const { place, type } = this.#scalarOf(expressions.scope, view);
    return `uint(${place} ${random.pick(['=', '=', '+=', '^='])} ${expressions.operand(type)})`;
  }

  /**
   * A write through one block, beside reads or a write through others.
   * @type {(expressions: Expressions, type: Type) => string | undefined}
   */
  expression(expressions, type) {
    if (type.name !== 'uint') return undefined;
    const { random } = this,
      writable = this.variables.filter(({ isWritable }) => isWritable),
      written = random.pick(writable);
    const read = () => this.#read(expressions.scope, random.pick(this.variables.filter((view) => view !== written)));
    const write = this.#write(expressions, written);
    return random.choose([
      [3, () => `(${read()} - ${write})`],
      [1, () => `(${write} - ${read()})`],
      [1, () => `(${read()} - ${write} + 3u * ${read()})`],
      [1, () => `(${write} - ${this.#write(expressions, random.pick(writable))})`],
    ]);
  }

  /** @param {Scope} scope */
  statement(scope) {
    return [`trace = ${this.expression(new Expressions(scope, 1), UINT)} + trace * 7u;`];
  }

  /** @param {Scope} scope */
  closing(scope) {
    return this.statement(scope);
  }
}
