// Textures, samplers and storage images, passed to functions. Every result is exact: a size, the bits of one texel,
// or a sample at the centre of a texel in one level, which no filter changes. Sizes are powers of two.
import { Expressions } from './expressions.mjs';
import { braces } from './statements.mjs';
import { numeric, UINT } from './types.mjs';

/** @import { Feature, Program } from './program.mjs' */
/** @import { Scope } from './scope.mjs' */
/** @import { Type, Variable } from './types.mjs' */

/** @type {(name: string, traits?: object) => Type} */
const handle = (name, traits) => ({ kind: 'handle', name, ...traits });

const SAMPLER = handle('sampler');
const COMBINED = handle('sampler2D', { texel: 'float' });
const TEXTURE = handle('texture2D', { texel: 'float', needsSampler: true });
const INTEGER_TEXTURE = handle('usampler2D', { texel: 'uint' });
const SEPARATE_INTEGER_TEXTURE = handle('itexture2D', { texel: 'int' });
const IMAGE = handle('uimage2D', { texel: 'uint', isStorage: true });
const WRITTEN_IMAGE = handle('writeonly iimage2D', { texel: 'int', isStorage: true });
// Derivatives are undefined after a discard. A 1D texture is given one level, so they cannot change a sample of it.
const LINE = handle('sampler1D', { texel: 'float' });

// What a program has together. One that is listed twice is twice as likely.
const GROUPS = [
  ...Array(2).fill([COMBINED]),
  ...Array(2).fill([TEXTURE, SAMPLER]),
  ...Array(2).fill([IMAGE]),
  [INTEGER_TEXTURE],
  [SEPARATE_INTEGER_TEXTURE],
  [WRITTEN_IMAGE],
];
const LEVELS = 4;
// Drivers compile image operations slowly.
const MOST_USES = 3;

/** @implements {Feature} */
export class Handles {
  // What selects from a descriptor array must be the same in all invocations.
  declarations = ['layout(set = 2, binding = 0) uniform Choices { uvec4 choices; };'];
  /** @type {(Variable & { count: number, isDynamic: boolean })[]} */
  #descriptors;
  /** @type {{ name: string, types: Type[] }[]} */
  #helpers = [];
  #usesLeft = MOST_USES;

  /**
   * @param {Program} program
   * @param {boolean} isFragment
   * @param {boolean} needsLavapipe No second driver can then show where a dynamic index misleads it
   */
  constructor(program, isFragment, needsLavapipe) {
    const { random } = program;
    this.program = program;
    this.random = random;
    const types = [...new Set(random.list(1, 3, () => random.pick(GROUPS)).flat()), ...(isFragment ? [LINE] : [])];
    // Two of each type at least, so that the wrong one can be passed. WebGPU promises four storage images.
    /** @type {(type: Type) => number[]} The length of each array, or 0 for a single descriptor */
    const countsOf = (type) => random.pick([[0, 0], [2], ...(type.isStorage ? [] : [[3], [0, 2]])]);
    // lavapipe goes wrong on an array that has both constant and dynamic indices, and picks the wrong sampler if it
    // or its separate texture has a dynamic index. A specialization constant is constant to it, and dynamic in WGSL.
    /** @type {(type: Type) => boolean} */
    const isDynamic = (type) => !needsLavapipe && type !== SAMPLER && !type.needsSampler && random.chance(0.65);
    // It also takes a combined sampler with a dynamic index for another, if a separate handle has a lower binding.
    /** @type {(type: Type) => number} */
    const rank = ({ name }) => (/sampler\dD/.test(name) ? 0 : 1);
    this.#descriptors = types
      .sort((a, b) => rank(a) - rank(b))
      .flatMap((type) => countsOf(type).map((count) => ({ type, count, isDynamic: isDynamic(type) })))
      .map((descriptor, index) => ({ ...descriptor, name: `handle${index}` }));
    for (const [index, { name, type, count }] of this.#descriptors.entries()) {
      const length = count ? `[${count}]` : '';
      this.declarations.push(`layout(set = 2, binding = ${index + 1}) uniform ${type.name} ${name}${length};`);
    }
  }

  /**
   * The types of a function's handle parameters.
   * @type {(least: number, most: number) => Type[]}
   */
  parameterTypes(least, most) {
    return this.random.list(least, most, () => this.random.pick(this.#descriptors).type);
  }

  /**
   * A handle, which is mostly a parameter where the function has one of the type.
   * @type {(scope: Scope, type: Type) => string}
   */
  argument(scope, type) {
    const { random } = this;
    const parameter = random.pick((scope.context.handles ?? []).filter((each) => each.type === type));
    if (parameter && random.chance(0.85)) return parameter.name;
    const { name, count, isDynamic } = random.pick(this.#descriptors.filter((each) => each.type === type));
    if (!count) return name;
    if (isDynamic) return `${name}[choices[${random.integer(0, 3)}] % ${count}u]`;
    const constant = random.chance(0.5) && this.program.specialization?.named(UINT);
    return `${name}[${constant ? `${constant} % ${count}u` : random.integer(0, count - 1)}]`;
  }

  /**
   * An invocation touches only its own texel.
   * @type {(expressions: Expressions, image: Variable) => string}
   */
  #useImage(expressions, { name, type }) {
    const { invocation } = this.program;
    const texel = `ivec2(${invocation} % 8u, ${invocation} / 8u)`;
    const store = () => `imageStore(${name}, ${texel}, ${expressions.operand(numeric(type.texel, 4))})`;
    const size = `uint(imageSize(${name}).${this.random.pick(['x', 'y'])})`,
      load = type === IMAGE ? `imageLoad(${name}, ${texel}).x` : size;
    return this.random.choose([
      [1, () => size],
      [2, () => load],
      [4, () => `(${store()}, ${this.random.pick([size, load])})`],
    ]);
  }

  /**
   * Samples also lie outside the texture, where samplers differ.
   * @type {(expressions: Expressions, texture: Variable, sampler?: string) => string}
   */
  #useTexture(expressions, { name, type }, sampler) {
    const { random } = this,
      count = type === LINE ? 1 : 2,
      level = type === LINE ? 0 : random.integer(0, LEVELS - 1);
    const [floats, signed, unsigned] = ['float', 'int', 'uint'].map((base) => numeric(base, count));
    const size = `textureSize(${name}, ${level})`;
    const centre = () => `(${floats.name}(${expressions.operand(signed)} & 63) - 31.5) / ${floats.name}(${size})`;
    const sampled = () =>
      type.needsSampler ? `sampler2D(${name}, ${sampler ?? this.argument(expressions.scope, SAMPLER)})` : name;
    const channel = random.pick([...'rgba']);
    /** @param {string} texel */
    const word = (texel) => `${type.texel === 'float' ? 'floatBitsToUint' : 'uint'}(${texel}.${channel})`;
    if (type === LINE) return word(`texture(${name}, ${centre()})`);
    const sample = () => word(`textureLod(${sampled()}, ${centre()}, ${level}.0)`);
    if (sampler) return sample();
    return random.choose([
      [1, () => `uint(${size}.${random.pick(['x', 'y'])})`],
      [2, () => word(`texelFetch(${name}, ivec2(${expressions.operand(unsigned)} % uvec2(${size})), ${level})`)],
      [type.texel === 'float' ? 4 : 0, sample],
    ]);
  }

  /**
   * Uses a handle, and gives a uint.
   * @type {(scope: Scope, handle: Variable) => string}
   */
  use(scope, { name, type }) {
    const expressions = new Expressions(scope, 1);
    if (type.isStorage) return this.#useImage(expressions, { name, type });
    if (type !== SAMPLER) return this.#useTexture(expressions, { name, type });
    return this.#useTexture(expressions, { name: this.argument(scope, TEXTURE), type: TEXTURE }, name);
  }

  /** @type {(scope: Scope, helper: { name: string, types: Type[] }) => string} */
  #call(scope, { name, types }) {
    return `${name}(${types.map((type) => this.argument(scope, type)).join(', ')})`;
  }

  /**
   * A chain of functions, each of which uses some of its handles and passes some on.
   * @param {Scope} globals
   */
  functions(globals) {
    const { random } = this;
    return random
      .list(1, 3, (index) => {
        const inner = this.#helpers.at(-1);
        const passedOn = inner?.types.filter(() => random.chance(0.8)) ?? [];
        const types = [...passedOn, ...this.parameterTypes(1, inner ? 1 : 3)];
        const handles = types.map((type, position) => ({ name: `passed${position}`, type }));
        const scope = globals.nested({ handles });
        const words = (inner ? [random.pick(handles)] : handles).map((each) => this.use(scope, each));
        if (inner) words.splice(random.integer(0, 1), 0, this.#call(scope, inner));
        this.#helpers.push({ name: `through${index}`, types });
        const list = handles.map(({ name, type }) => `${type.name} ${name}`).join(', ');
        return braces(`uint through${index}(${list})`, [`return ${words.join(' + 3u * ')};`]);
      })
      .flat();
  }

  /** @param {Scope} scope */
  closing(scope) {
    const lines = [this.#call(scope, this.#helpers.at(-1))];
    if (this.#descriptors.some(({ type }) => type === LINE))
      lines.push(this.use(scope, { name: this.argument(scope, LINE), type: LINE }));
    return lines.map((word) => `trace = trace * 31u + ${word};`);
  }

  /** @param {Scope} scope */
  statement(scope) {
    if (this.#usesLeft-- <= 0) return undefined;
    const [type] = this.parameterTypes(1, 1);
    const word = this.random.chance(0.5)
      ? this.#call(scope, this.random.pick(this.#helpers))
      : this.use(scope, { name: this.argument(scope, type), type });
    return [`trace = trace * 9u + ${word};`];
  }
}
