// GLSL types for the random programs, and where a buffer layout puts them.

/**
 * @typedef {object} Type
 * @property {string} kind 'scalar', 'vector', 'matrix', 'array', 'struct' or 'handle'
 * @property {string} name
 * @property {string} [base] The scalar of a scalar or vector, which also has the next three
 * @property {number} [bits]
 * @property {boolean} [isInteger]
 * @property {boolean} [isSigned]
 * @property {number} [count]
 * @property {Type} [element]
 * @property {Variable[]} [members]
 * @property {boolean} [isBlock] Used only through its members
 * @property {string} [texel] The scalar that a texture or image holds
 * @property {boolean} [isStorage]
 * @property {boolean} [needsSampler]
 */
/** @typedef {{ name: string, type: Type, isWritable?: boolean }} Variable */

const SCALARS = {
  bool: { prefix: 'bvec', bits: 32 },
  float: { prefix: 'vec', bits: 32 },
  int: { prefix: 'ivec', bits: 32, isInteger: true, isSigned: true },
  uint: { prefix: 'uvec', bits: 32, isInteger: true },
};
for (const bits of [8, 16, 64]) {
  SCALARS[`int${bits}_t`] = { prefix: `i${bits}vec`, bits, isInteger: true, isSigned: true };
  SCALARS[`uint${bits}_t`] = { prefix: `u${bits}vec`, bits, isInteger: true };
}

// Types are equal when their names are.
export function numeric(base, count = 1) {
  const traits = { ...SCALARS[base], base, count };
  return count === 1
    ? { ...traits, kind: 'scalar', name: base }
    : { ...traits, kind: 'vector', name: traits.prefix + count, element: numeric(base) };
}

export const [BOOL, FLOAT, INT, UINT] = ['bool', 'float', 'int', 'uint'].map((base) => numeric(base));

export const matrix = (columns, rows) => ({
  kind: 'matrix',
  name: `mat${columns}x${rows}`,
  count: columns,
  element: numeric('float', rows),
});

export const array = (element, count) => ({
  kind: 'array',
  name: element.name.replace(/\[|$/, `[${count}]$&`),
  count,
  element,
});

export const partsOf = (type) =>
  type.members?.map((member) => member.type) ?? (type.element ? Array(type.count).fill(type.element) : []);

export const scalarCount = (type) =>
  type.kind === 'scalar' ? 1 : partsOf(type).reduce((sum, part) => sum + scalarCount(part), 0);

// Whether indexing, member selection and swizzling lead from `type` to `wanted`.
export function reaches(type, wanted) {
  if (type.name === wanted.name) return true;
  if (type.kind === 'vector') return type.base === wanted.base && wanted.count <= type.count;
  return type.members
    ? partsOf(type).some((part) => reaches(part, wanted))
    : Boolean(type.element) && reaches(type.element, wanted);
}

export const roundUp = (value, multiple) => Math.ceil(value / multiple) * multiple;

// The alignment under 'std140', 'std430' or 'scalar', and a size that is never too small.
export function footprint(type, packing, rowMajor) {
  if (type.base) {
    const bytes = type.bits / 8;
    return {
      size: type.count * bytes,
      alignment: packing === 'scalar' ? bytes : bytes * (type.count === 3 ? 4 : type.count),
    };
  }
  const parts = partsOf(type.kind === 'matrix' && rowMajor ? matrix(type.element.count, type.count) : type);
  const least = packing === 'std140' ? 16 : 1;
  let size = 0,
    alignment = least;
  for (const part of parts.map((each) => footprint(each, packing, rowMajor))) {
    alignment = Math.max(alignment, part.alignment);
    size = roundUp(size, type.members ? part.alignment : alignment) + part.size;
  }
  return { size: roundUp(size, alignment), alignment };
}

// The types that one program draws from.
export class Palette {
  structs = [];

  constructor(random, sizedIntegers) {
    this.random = random;
    const widths = sizedIntegers ? random.list(1, 2, () => random.pick([8, 16, 64])) : [];
    this.integers = ['int', 'uint', ...widths.flatMap((bits) => [`int${bits}_t`, `uint${bits}_t`])];
    for (let index = random.integer(1, 3); index > 0; index--) {
      const members = random.list(1, 4, (member) => ({ name: `m${member}`, type: this.any(10) }));
      this.structs.push({ kind: 'struct', name: `Struct${this.structs.length}`, members });
    }
  }

  integer(count = 1) {
    return numeric(this.random.pick(this.integers), count);
  }

  // A scalar or a vector.
  simple() {
    const { random } = this,
      count = random.pick([1, 1, 1, 2, 3, 4]);
    return random.choose([
      [7, () => this.integer(count)],
      [2, () => numeric('float', count)],
      [1, () => numeric('bool', count)],
    ]);
  }

  // glslang 12 makes invalid SPIR-V when it copies a struct or array of bools to or from a buffer.
  storable(mostScalars) {
    const type = this.any(mostScalars);
    return type.base || !reaches(type, BOOL) ? type : this.storable(mostScalars);
  }

  // Large values make programs slow to compile and find nothing more.
  any(mostScalars = 16) {
    const { random } = this;
    const fitting = (type) => (type && scalarCount(type) <= mostScalars ? type : undefined);
    return random.choose([
      [6, () => fitting(this.simple())],
      [2, () => fitting(matrix(random.integer(2, 4), random.integer(2, 4)))],
      [2, () => fitting(random.pick(this.structs))],
      [2, () => (mostScalars < 4 ? undefined : fitting(array(this.any(mostScalars / 2), random.integer(1, 4))))],
    ]);
  }
}
