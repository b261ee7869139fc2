// The fragment stage: flat inputs, a colour, and discards after which nothing may be written.
import { braces, valueOf } from './statements.mjs';
import { numeric, UINT } from './types.mjs';

/** @import { Feature, Program } from './program.mjs' */
/** @import { Scope } from './scope.mjs' */
/** @import { Expressions } from './expressions.mjs' */
/** @import { Type, Variable } from './types.mjs' */

export const PIXEL = 'pixel';

/** @implements {Feature} */
export class Fragment {
  /** @param {Program} program */
  constructor({ random }) {
    this.random = random;
    // If all fragments discard together, WGSL's uniformity analysis stays in force for what follows.
    this.discardsTogether = random.chance(0.25);
    // Interpolation would round.
    /** @type {Variable[]} */
    this.variables = random.list(0, 2, (index) => ({
      name: `varying${index}`,
      type: numeric(random.pick(['float', 'int', 'uint']), random.integer(1, 4)),
    }));
    this.declarations = [
      ...this.variables.map(({ name, type }, index) => `layout(location = ${index}) flat in ${type.name} ${name};`),
      'layout(binding = 5) uniform Gate { uint gate; };',
      'layout(location = 0) out uvec4 colour;',
      `uint ${PIXEL};`,
    ];
  }

  // Holds for a ninth or less, so that some fragments reach the end of main.
  #seldom(word = 'trace') {
    return `(${this.discardsTogether ? 'gate' : `${word} + ${PIXEL}`}) % ${this.random.pick([9, 11, 17])}u == 0u`;
  }

  functions() {
    return [
      ...braces('void leave()', ['discard;']),
      ...braces('uint survive(uint word)', [
        `if (${this.#seldom('word')}) ${this.random.pick(['discard;', 'leave();'])}`,
        'return word;',
      ]),
    ];
  }

  opening() {
    return [`${PIXEL} = uint(gl_FragCoord.y) * 8u + uint(gl_FragCoord.x);`];
  }

  /** @type {(expressions: Expressions, type: Type) => string | undefined} */
  expression(expressions, type) {
    if (this.discardsTogether || type.name !== 'uint' || this.random.chance(0.6)) return undefined;
    return `survive(${expressions.operand(UINT)})`;
  }

  /** @param {Scope} scope */
  #discard(scope) {
    const { random } = this;
    // The store before shows how far a discarded fragment came, and the one after that it went no further.
    const store = () => (random.chance(0.5) ? [`traces[${PIXEL}] ^= trace;`] : []);
    const discard = random.choose([
      [1, () => [`survive(${valueOf(scope, UINT, 1)});`]],
      [3, () => braces(`if (${this.#seldom()})`, [...store(), random.pick(['discard;', 'leave();'])])],
      [this.discardsTogether ? 3 : 0, () => [`traces[${PIXEL}] = trace;`, 'leave();']],
    ]);
    return [...discard, ...store(), ...(random.chance(0.6) ? scope.program.atomics.statement(scope) : [])];
  }

  /** @param {Scope} scope */
  statement(scope) {
    return this.discardsTogether ? undefined : this.#discard(scope);
  }

  /** @param {Scope} scope */
  closing(scope) {
    return this.#discard(scope);
  }

  /** @param {Scope} scope */
  outputs(scope) {
    return [`colour = ${valueOf(scope, numeric('uint', 4), 1)} ^ trace;`];
  }
}
