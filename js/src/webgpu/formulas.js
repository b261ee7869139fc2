// Evaluates the reflection's formulas, which give limits and workgroup sizes for any values of the overrides.
/** @import { EntryPoint, Formula, Reflection } from '../reflection.js' */

/** @type {Record<string, (...operands: bigint[]) => bigint | boolean>} */
const OPERATIONS = {
  '+': (...terms) => terms.reduce((sum, term) => sum + term),
  '*': (...factors) => factors.reduce((product, factor) => product * factor),
  '-': (a, b) => (b === undefined ? -a : a - b),
  '/': (a, b) => a / b,
  '%': (a, b) => a % b,
  '&': (a, b) => a & b,
  '|': (a, b) => a | b,
  '^': (a, b) => a ^ b,
  '~': (a) => ~a,
  '<<': (a, b) => a << b,
  '>>': (a, b) => a >> b,
  '==': (a, b) => a === b,
  '!=': (a, b) => a !== b,
  '<': (a, b) => a < b,
  '<=': (a, b) => a <= b,
  '>': (a, b) => a > b,
  '>=': (a, b) => a >= b,
  '&&': (a, b) => a && b,
  '||': (a, b) => a || b,
  '!': (a) => !a,
  max: (a, b) => (a > b ? a : b),
  select: (otherwise, then, condition) => (condition ? then : otherwise),
  roundUp: (alignment, size) => ((size + alignment - 1n) / alignment) * alignment,
  u32: (a) => BigInt.asUintN(32, a),
  i32: (a) => BigInt.asIntN(32, a),
  bool: (a) => a !== 0n,
};

/**
 * @param {Reflection} reflection
 * @param {EntryPoint} entryPoint
 * @param {Record<number, number>} constants By WGSL id.
 * @returns {Record<string, number>} The limits that depend on overrides.
 */
export function evaluateLimits({ overrides, derivedOverrides = {} }, { limitFormulas = {} }, constants) {
  /** @type {Map<string, bigint>} Derived overrides may use each other many times over. */
  const known = new Map();

  /** @param {Formula} formula @returns {bigint} */
  function evaluate(formula) {
    if (typeof formula === 'number') return BigInt(formula);
    if (Array.isArray(formula)) {
      const [operation, ...operands] = formula;
      if (!Object.hasOwn(OPERATIONS, operation)) throw new Error(`a formula of the reflection has the unknown operation ${operation}`);
      return BigInt(OPERATIONS[operation](...operands.map(evaluate)));
    }
    const override = overrides.find(({ name }) => name === formula);
    const value = known.get(formula) ?? (override ? BigInt(constants[override.id] ?? override.default ?? 0) : evaluate(derivedOverrides[formula]));
    known.set(formula, value);
    return value;
  }

  return Object.fromEntries(Object.entries(limitFormulas).map(([name, formula]) => [name, Number(evaluate(formula))]));
}
