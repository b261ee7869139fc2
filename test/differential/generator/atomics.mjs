// Atomic operations whose results do not depend on the order of invocations.
import { valueOf } from './statements.mjs';
import { INT, UINT } from './types.mjs';

/** @import { Feature, Program } from './program.mjs' */
/** @import { Scope } from './scope.mjs' */
/** @import { Type, Variable } from './types.mjs' */

const COMMUTATIVE = ['atomicAdd', 'atomicMin', 'atomicMax', 'atomicAnd', 'atomicOr', 'atomicXor'];

/** @implements {Feature} */
export class Atomics {
  /** @type {(Variable & { operation?: string })[]} */
  #targets = [];

  /** @param {Program} program */
  constructor({ random, invocation }) {
    this.random = random;
    const [total, cell] = this.addTargets('totals.total', `totals.cells[${invocation}]`);
    this.declarations = [
      `layout(binding = 3, std430) buffer Totals { ${total.name} total; ${cell.name} cells[]; } totals;`,
    ];
  }

  /**
   * Returns their types. All invocations apply one commutative operation to a total, and ignore what it returns.
   * A cell belongs to one invocation, so any operation on it has one result.
   * @type {(total: string, cell: string) => Type[]}
   */
  addTargets(total, cell) {
    const { random } = this,
      types = [random.pick([INT, UINT]), random.pick([INT, UINT])];
    this.#targets.push(
      { name: total, type: types[0], operation: random.pick(COMMUTATIVE) },
      { name: cell, type: types[1] },
    );
    return types;
  }

  /** @param {Scope} scope */
  statement(scope) {
    const { random } = this;
    const { name, type, operation } = random.pick(this.#targets),
      value = valueOf(scope, type, 1);
    if (operation) return [`${operation}(${name}, ${value});`];
    const call = random.chance(0.25)
      ? `atomicCompSwap(${name}, ${random.chance(0.6) ? name : valueOf(scope, type, 0)}, ${value})`
      : `${random.pick([...COMMUTATIVE, 'atomicExchange'])}(${name}, ${value})`;
    return [`trace += uint(${call});`];
  }
}
