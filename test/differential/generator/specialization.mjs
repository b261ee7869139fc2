// Specialization constants, and uses of them that are defined for every setting. Most uses are guarded by a test of
// the constant, so the operation that is not executed may be one that WGSL rejects when it creates the pipeline.
import { Expressions, literal } from './expressions.mjs';
import { braces, valueOf } from './statements.mjs';
import { BOOL, FLOAT, INT, numeric, UINT } from './types.mjs';

/** @import { Feature, Program } from './program.mjs' */
/** @import { Scope } from './scope.mjs' */
/** @import { Type, Variable } from './types.mjs' */

/** @typedef {{ guard: string, value: string }} Guarded An expression, and when it is defined */

// Full-range runs keep a float whole and small if its default is, and give any other float extreme values.
const WIDE_DEFAULTS = ['0.25', '-2.5', '3.0e38', '-3.0e38', '4294967296.0'];

/** @implements {Feature} */
export class Specialization {
  /** @type {string[]} */
  declarations = [];
  /** @type {Variable[]} */
  variables = [];

  #hasSizedArray = false;

  /**
   * @param {Program} program
   * @param {number} laneCount The size of a workgroup, or 0 in a stage without one
   */
  constructor({ random }, laneCount) {
    this.random = random;
    let id = -1;
    /** @type {(type: Type, name: string, value: string) => void} */
    const declare = (type, name, value) =>
      this.declarations.push(
        `layout(constant_id = ${(id += random.integer(1, 3))}) const ${type.name} ${name} = ${value};`,
      );
    for (const type of [BOOL, INT, UINT, FLOAT, ...random.list(1, 3, () => random.pick([INT, INT, UINT, FLOAT]))])
      declare(type, this.#add('SETTING', type), literal(random, type));
    declare(FLOAT, 'WIDE', random.pick(WIDE_DEFAULTS));
    for (let count = random.integer(2, 5); count > 0; count--) {
      const { type, value } = this.#derivation();
      this.declarations.push(`const ${type.name} ${this.#add('DERIVED', type)} = ${value};`);
    }
    if (laneCount && random.chance(0.35)) {
      this.declarations.push(
        `const uint SHARE = (${this.#derivedArithmetic(UINT)}) % 3u + 1u;`,
        `shared uint sized[SHARE * ${laneCount}u];`,
      );
      this.#hasSizedArray = true;
    }
  }

  /** @type {(prefix: string, type: Type) => string} */
  #add(prefix, type) {
    const name = `${prefix}${this.variables.length}`;
    // glslang makes invalid SPIR-V of a constant vector with a constant for an index. A comma hides the vector.
    this.variables.push({ name: type.kind === 'vector' ? `(0, ${name})` : name, type });
    return name;
  }

  /**
   * The name of a constant of a scalar type.
   * @param {Type} type
   * @returns {string}
   */
  named(type = this.random.pick([INT, UINT])) {
    return this.random.pick(this.variables.filter((variable) => variable.type.name === type.name)).name;
  }

  /** @param {Type} type */
  #operand(type) {
    return this.random.chance(0.7) ? this.named(type) : literal(this.random, type);
  }

  /**
   * Only what GLSL allows in a specialization constant: no calls, and no arithmetic on floats.
   * @returns {{ type: Type, value: string }}
   */
  #derivation() {
    const { random } = this,
      integer = random.pick([INT, UINT]),
      vector = numeric(integer.base, random.integer(2, 4));
    const any = () => this.#operand(integer);
    /** @type {(type: Type, operators: string[]) => string} */
    const binary = (type, operators) => `${this.named(type)} ${random.pick(operators)} ${this.#operand(type)}`;
    const [type, value] = random.choose([
      [5, () => [integer, this.#derivedArithmetic(integer)]],
      [2, () => [integer, binary(integer, ['+', '-', '*', '&', '|', '^'])]],
      [2, () => [integer, `${this.named(integer)} & ${integer.name}(${random.pick([3, 15, 31])})`]],
      [1, () => [integer, `${random.pick(['-', '~'])}${integer.name}(${this.named(random.pick([INT, UINT, BOOL]))})`]],
      [2, () => [BOOL, binary(integer, ['<', '<=', '>', '>=', '==', '!='])]],
      [1, () => [BOOL, `!${binary(BOOL, ['&&', '||', '^^'])}`]],
      [1, () => [vector, `${vector.name}(${random.list(vector.count, vector.count, any).join(', ')})`]],
    ]);
    return { type, value };
  }

  /** @param {Type} type */
  #derivedArithmetic(type) {
    const { guard, value } = this.#guardedArithmetic(type, this.#operand(type));
    return `${guard} ? ${value} : ${this.#operand(type)}`;
  }

  /**
   * A constant divides or shifts `left`.
   * @type {(type: Type, left: string) => Guarded}
   */
  #guardedArithmetic({ base, bits, isSigned }, left) {
    const { random } = this;
    if (bits !== 32 || random.chance(0.35)) {
      const count = this.named();
      return { guard: `uint(${count}) < ${bits}u`, value: `${left} ${random.pick(['<<', '>>'])} ${count}` };
    }
    const divisor = this.named(numeric(base));
    if (!isSigned) return { guard: `${divisor} != 0u`, value: `${left} ${random.pick(['/', '%'])} ${divisor}` };
    return random.chance(0.5)
      ? { guard: `${divisor} != 0 && ${divisor} != -1`, value: `${left} / ${divisor}` }
      : { guard: `${divisor} > 0`, value: `(${left} & 0x7fffffff) % ${divisor}` };
  }

  /** @type {(expressions: Expressions, type: Type) => Guarded} */
  #guardedBitField(expressions, type) {
    const offset = this.named(INT),
      count = this.random.chance(0.6) ? this.named(INT) : this.random.integer(0, 20);
    const call = this.random.chance(0.5) ? 'bitfieldExtract(' : `bitfieldInsert(${expressions.operand(type)}, `;
    const guard = `uint(${offset}) <= 32u && uint(${count}) <= 32u - uint(${offset})`;
    return { guard, value: `${call}${expressions.operand(type)}, ${offset}, ${count})` };
  }

  /** @type {(expressions: Expressions, type: Type) => Guarded} */
  #guardedClamp(expressions, type) {
    const [low, high] = [this.named(numeric(type.base)), this.#operand(numeric(type.base))];
    return { guard: `${low} <= ${high}`, value: `clamp(${expressions.operand(type)}, ${low}, ${high})` };
  }

  /** @type {(expressions: Expressions, type: Type) => Guarded} */
  #guardedFloat(expressions, type) {
    const divisor = this.named(FLOAT);
    return this.random.chance(0.5)
      ? {
          guard: `${divisor} != 0.0 && abs(${divisor}) <= 2.0`,
          value: `floor(${expressions.operand(type)} / ${divisor})`,
        }
      : { guard: 'abs(WIDE) <= 16.0', value: `${type.name}(trunc(WIDE * 4.0))` };
  }

  /**
   * A place whose indices are constants, and the condition under which they are in range.
   * @type {(scope: Scope, type: Type, mustBeWritable?: boolean) => Guarded | undefined}
   */
  #indexed(scope, type, mustBeWritable) {
    /** @type {string[]} */
    const guards = [];
    /** @param {number} count */
    const index = (count) => {
      const name = this.named();
      guards.push(`uint(${name}) < ${count}u`);
      return name;
    };
    const place = scope.place(type, index, mustBeWritable);
    return guards.length ? { guard: guards.join(' && '), value: place } : undefined;
  }

  /**
   * A vector or matrix of 32-bit scalars, some of which are constants.
   * @param {Type} type
   */
  constructed(type) {
    const scalar = numeric(type.base ?? 'float'),
      count = type.base ? type.count : type.count * type.element.count;
    if (scalar.bits !== 32) return undefined;
    const parts = this.random.chance(0.2)
      ? [this.named(scalar)]
      : Array.from({ length: count }, () => this.#operand(scalar));
    return `${type.name}(${parts.join(', ')})`;
  }

  loopLimit() {
    const name = this.named(INT);
    return this.random.pick([`min(${name}, 3)`, `(${name} & 3)`, `(${name} < 4 ? ${name} : 2)`]);
  }

  /** @type {(expressions: Expressions, type: Type) => string | undefined} */
  expression(expressions, type) {
    const { random } = this;
    if (type.kind === 'matrix' || (type.kind === 'vector' && random.chance(0.3))) return this.constructed(type);
    if (type.name === 'bool') return `(${expressions.operand(FLOAT)} < WIDE)`;
    if (!type.isInteger && type.base !== 'float') return undefined;
    const isWord = Number(type.bits === 32),
      isInteger = Number(Boolean(type.isInteger));
    const lowest = type.isSigned ? '-2.0e9' : '0.0';
    const guarded = random.choose([
      [5 * isInteger, () => this.#guardedArithmetic(type, expressions.operand(type))],
      [2 * isInteger * isWord, () => this.#guardedBitField(expressions, type)],
      [isInteger * isWord, () => ({ guard: `WIDE > ${lowest} && WIDE < 2.0e9`, value: `${type.name}(WIDE)` })],
      [3 * (1 - isInteger), () => this.#guardedFloat(expressions, type)],
      [2 * isWord, () => this.#guardedClamp(expressions, type)],
      [4, () => this.#indexed(expressions.scope, type)],
    ]);
    return expressions.conditional(type, guarded);
  }

  /** @param {Scope} scope */
  statement(scope) {
    const type = scope.palette.simple(),
      found = this.#indexed(scope, type, true);
    return found && braces(`if (${found.guard})`, [`${found.value} = ${valueOf(scope, type, 1)};`]);
  }

  /** @param {Scope} scope */
  closing(scope) {
    const expressions = new Expressions(scope, 1);
    const lines = [INT, UINT].map((type) => `trace = trace * 31u + uint(${this.expression(expressions, type)});`);
    // The last element of the invocation's share.
    const own = 'sized[(gl_LocalInvocationIndex + 1u) * SHARE - 1u]';
    return this.#hasSizedArray ? [`${own} = trace;`, ...lines, `trace += ${own} + uint(sized.length());`] : lines;
  }
}
