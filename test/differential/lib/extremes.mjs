// Values of specialization constants for modules that are defined under every setting.
import { Random } from './random.mjs';

/** @typedef {{ id: number, type: { scalar: string }, word: number }} Declared */

const SMALL = [1, 2, 3, 4, 5, 7, 16];
const EDGES = [0, 31, 32, 33, 64, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff, 0xffffffff];
const WIDE_FLOATS = [0.75, -1.5, 2 ** 31, -(2 ** 31), 2 ** 32, 3.4e38, -3.4e38];

/**
 * A float that is whole and small by default stays so, as in buffers, which keeps arithmetic on it exact.
 * @type {(declared: Declared, random: Random) => number}
 */
function drawn({ type, word }, random) {
  if (type.scalar === 'bool') return random.integer(0, 1);
  if (type.scalar === 'float') {
    const [value] = new Float32Array(Uint32Array.of(word).buffer);
    return Number.isInteger(value) && Math.abs(value) <= 8 ? random.integer(-4, 4) : random.pick(WIDE_FLOATS);
  }
  const value = random.pick(random.chance(0.5) ? SMALL : EDGES);
  return type.scalar === 'sint' ? value | 0 : value;
}

/**
 * One function for each setting: all zero, then two mixtures. A value depends only on the constant's declaration,
 * so a module and its optimized form get the same.
 * @type {((declared: Declared) => number)[]}
 */
export const EXTREME_SETTINGS = [
  () => 0,
  ...[1, 2].map((setting) => (declared) => drawn(declared, new Random(setting, declared.id, declared.word))),
];
