// Random expressions whose SPIR-V is defined for every input: indices, shifts and divisors are kept in range, and
// floats are always whole numbers of at most 64, so that no operation on them rounds.
import { BOOL, FLOAT, INT, matrix, numeric, partsOf, UINT } from './types.mjs';

const EDGES = [0, 1, 2, 3, 7, 31, 32, 127, 128, 255, 32767, 32768, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff];

export function literal(random, type) {
  if (type.kind !== 'scalar')
    return `${type.name}(${partsOf(type)
      .map((part) => literal(random, part))
      .join(', ')})`;
  if (type.base === 'bool') return `${random.chance(0.5)}`;
  if (type.base === 'float') return `(${random.integer(-8, 8)}.0)`;
  const word = () =>
    random.choose([
      [2, () => random.integer(0, 9)],
      [2, () => random.pick(EDGES)],
      [1, () => random.word()],
    ]);
  if (type.bits === 64) return `${type.name}(0x${word().toString(16)}${word().toString(16).padStart(8, '0')}UL)`;
  return type.base === 'uint' ? `${word()}u` : `${type.name}(${word() % 2 ** type.bits}u)`;
}

// Generates the expressions that are `depth` levels above the leaves.
export class Expressions {
  constructor(scope, depth) {
    Object.assign(this, { scope, depth, random: scope.random, palette: scope.palette });
  }

  operand(type) {
    return new Expressions(this.scope, this.depth - 1).of(type);
  }

  index(count) {
    if (this.depth < 0 || this.random.chance(0.6)) return this.random.integer(0, count - 1);
    return this.random.chance(0.5)
      ? `${this.operand(UINT)} % ${count}u`
      : `clamp(${this.operand(INT)} >> 29, 0, ${count - 1})`;
  }

  place(type, mustBeWritable) {
    return this.scope.place(type, (count) => this.index(count), mustBeWritable);
  }

  of(type) {
    const { random } = this;
    if (type.kind === 'handle') return this.scope.program.handles.argument(this.scope, type);
    const leaves = [
      [5, () => this.place(type)],
      [1, () => literal(random, type)],
    ];
    if (this.depth <= 0) return random.choose(leaves);
    const specific = type.isInteger ? 'integer' : (type.base ?? type.kind);
    return random.choose([
      ...leaves,
      [12, () => this[specific]?.(type)],
      // glslang 12 makes invalid SPIR-V when it chooses between structs or arrays.
      [
        1,
        () =>
          ['array', 'struct'].includes(type.kind)
            ? undefined
            : this.conditional(type, { guard: this.operand(BOOL), value: this.operand(type) }),
      ],
      [
        2,
        () =>
          type.kind === 'scalar'
            ? undefined
            : `${type.name}(${partsOf(type)
                .map((part) => this.operand(part))
                .join(', ')})`,
      ],
      [2, () => this.assignment(type)],
      ...this.scope.program.features.map((feature) => [3, () => feature.expression?.(this, type)]),
      [6, () => this.call((callee) => callee.result?.name === type.name)],
    ]);
  }

  /**
   * `value` where `guard` holds, and else any operand.
   * @type {(type: import('./types.mjs').Type, choice: { guard: string, value: string }) => string}
   */
  conditional(type, { guard, value }) {
    // lavapipe chooses only the first component if all of it is a specialization constant. A comma prevents that.
    const mayBeFolded = type.kind !== 'scalar' && this.scope.program.specialization;
    return `(${mayBeFolded ? `(0, ${guard})` : guard} ? ${value} : ${this.operand(type)})`;
  }

  assignment(type) {
    const { random } = this,
      target = this.place(type, true);
    if (!target) return undefined;
    if (!type.isInteger) return `(${target} = ${this.operand(type)})`;
    return random.choose([
      [3, () => `(${target} ${random.pick(['=', '=', '+=', '-=', '*=', '^=', '|='])} ${this.operand(type)})`],
      [1, () => `(${random.pick([`${target}++`, `${target}--`, `++${target}`, `--${target}`])})`],
    ]);
  }

  // Drivers inline every call, so each function may make only a few.
  call(suits) {
    const { budget } = this.scope.context;
    const callee = this.random.pick(this.scope.program.functions.filter(suits));
    if (!callee || budget.calls <= 0) return undefined;
    budget.calls--;
    const values = callee.parameters.map(({ direction, type }) =>
      direction === 'in' ? this.operand(type) : this.place(type, true),
    );
    if (!values.includes(undefined)) return `${callee.name}(${values.join(', ')})`;
    budget.calls++;
    return undefined;
  }

  select(type) {
    return `mix(${this.operand(type)}, ${this.operand(type)}, ${this.operand(numeric('bool', type.count))})`;
  }

  integer(type) {
    const { random } = this,
      { name, count, bits } = type;
    const same = () => this.operand(type);
    const shift = () => {
      const countType = this.palette.integer(random.pick([1, count]));
      return `(${this.operand(countType)} & ${countType.base}(${bits - 1}))`;
    };
    return random.choose([
      [8, () => `(${same()} ${random.pick(['+', '+', '-', '-', '*', '&', '|', '^'])} ${same()})`],
      [2, () => `(${same()} ${random.pick(['<<', '>>', '>>'])} ${shift()})`],
      [2, () => this.division(type)],
      [1, () => `(${random.pick(['-', '~'])}${same()})`],
      [2, () => `${random.pick(['min', 'max'])}(${same()}, ${same()})`],
      [1, () => (type.isSigned ? `${random.pick(['abs', 'sign'])}(${same()})` : undefined)],
      [1, () => this.select(type)],
      [4, () => `${name}(${this.operand(this.palette.integer(count))})`],
      [1, () => `${name}(${this.operand(numeric('bool', count))})`],
      [1, () => `${name}(${type.isSigned ? '' : 'abs'}(${this.operand(numeric('float', count))}))`],
      [2, () => (bits === 32 ? this.bitFunction(type) : undefined)],
    ]);
  }

  // Vulkan leaves undefined a zero divisor, the least integer over -1, and a remainder of negative operands.
  division(type) {
    const { random } = this,
      same = () => this.operand(type),
      number = (value) => `${type.base}(${value})`;
    if (!type.isSigned) return `(${same()} ${random.pick(['/', '%'])} (${same()} | ${number(1)}))`;
    const divisor = `((${same()} & ${number(63)}) + ${number(2)})`;
    return random.chance(0.6)
      ? `(${same()} / ${random.pick(['', '-'])}${divisor})`
      : `(max(${same()}, ${number(0)}) % ${divisor})`;
  }

  bitFunction(type) {
    const { random } = this,
      same = () => this.operand(type);
    const field = () => `${this.operand(INT)} & 15, ${random.integer(0, 16)}`;
    const anySign = () => this.operand(numeric(random.pick(['int', 'uint']), type.count));
    return random.choose([
      [3, () => `${type.name}(${random.pick(['bitCount', 'findLSB', 'findMSB'])}(${anySign()}))`],
      [1, () => `bitfieldReverse(${same()})`],
      [1, () => `bitfieldExtract(${same()}, ${field()})`],
      [1, () => `bitfieldInsert(${same()}, ${same()}, ${field()})`],
    ]);
  }

  bool(type) {
    const { random } = this,
      same = () => this.operand(type);
    const compared = random.chance(0.8) ? this.palette.integer(type.count) : numeric('float', type.count);
    if (type.count > 1) {
      const comparison = random.pick([
        'lessThan',
        'greaterThan',
        'lessThanEqual',
        'greaterThanEqual',
        'equal',
        'notEqual',
      ]);
      return random.chance(0.2)
        ? `not(${same()})`
        : `${comparison}(${this.operand(compared)}, ${this.operand(compared)})`;
    }
    const compare = (operandType, operators) =>
      `(${this.operand(operandType)} ${random.pick(operators)} ${this.operand(operandType)})`;
    return random.choose([
      [5, () => compare(compared, ['<', '>', '<=', '>='])],
      [3, () => `((${this.operand(UINT)} & ${2 ** random.integer(0, 3)}u) ${random.pick(['==', '!='])} 0u)`],
      [1, () => compare(this.palette.any(6), ['==', '!='])],
      [4, () => compare(type, ['&&', '||', '&&', '||', '^^'])],
      [1, () => `(!${same()})`],
      [1, () => `${random.pick(['any', 'all'])}(${this.operand(numeric('bool', random.integer(2, 4)))})`],
    ]);
  }

  float(type) {
    const { random } = this,
      { name, count } = type,
      same = () => this.operand(type);
    const other = random.integer(2, 4),
      vector = () => this.operand(numeric('float', other));
    const bounded = (text) => `clamp(${text}, -64.0, 64.0)`;
    return random.choose([
      [
        4,
        () => bounded(`${same()} ${random.pick(['+', '-', '*'])} ${random.chance(0.7) ? same() : this.operand(FLOAT)}`),
      ],
      [1, () => `(${random.pick(['-', 'abs', 'sign'])}(${same()}))`],
      [1, () => `${random.pick(['min', 'max', 'step'])}(${same()}, ${same()})`],
      [1, () => `mod(${same()}, ${random.pick(['4.0', '-4.0', '8.0'])})`],
      [1, () => `${random.pick(['floor', 'ceil', 'trunc', 'roundEven'])}(${same()} * 0.25)`],
      [1, () => this.select(type)],
      [2, () => `${name}(${this.operand(numeric('int', count))} >> 27)`],
      [
        2,
        () =>
          bounded(
            count === 1 ? `dot(${vector()}, ${vector()})` : `${this.operand(matrix(other, count))} * ${vector()}`,
          ),
      ],
      [1, () => (count === 1 ? undefined : bounded(`${vector()} * ${this.operand(matrix(count, other))}`))],
    ]);
  }

  // A product has one factor of -1, 0 and 1 with at most one such entry a column, which keeps the bound.
  matrix(type) {
    const { random } = this,
      columns = type.count,
      rows = type.element.count,
      inner = random.integer(2, 4);
    const column = () => {
      const chosen = random.integer(0, inner - 1);
      return Array.from({ length: inner }, (_, row) => (row === chosen ? random.pick(['1.0', '-1.0']) : '0.0')).join(
        ', ',
      );
    };
    return random.choose([
      [2, () => `transpose(${this.operand(matrix(rows, columns))})`],
      [1, () => `(-${this.operand(type)})`],
      [1, () => `outerProduct(${this.operand(type.element)}, sign(${this.operand(numeric('float', columns))}))`],
      [
        1,
        () =>
          `(${this.operand(matrix(inner, rows))} * mat${columns}x${inner}(${Array.from({ length: columns }, column).join(', ')}))`,
      ],
    ]);
  }
}
