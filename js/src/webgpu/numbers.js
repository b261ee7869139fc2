// The scalar types of buffers and constants: which JavaScript values fit each, and its bytes.
import { describeValue } from './errors.js';

/** Rounds once, to the nearest even. Node 20 and 22 have no Float16Array. @param {number} value */
function toHalfBits(value) {
  if (Number.isNaN(value)) return 0x7e00;
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0, size = Math.abs(value);
  if (size >= 65520) return sign | 0x7c00;
  let exponent = -14;
  while (size >= 2 ** (exponent + 1)) exponent++;
  const steps = size * 2 ** (10 - exponent), nearest = Math.round(steps);
  // A significand that rounds up to 2048 carries into the exponent.
  return sign | (((exponent + 14) << 10) + (nearest - steps === 0.5 ? nearest & ~1 : nearest));
}

/** @param {number} bits */
function fromHalfBits(bits) {
  const exponent = (bits >> 10) & 31, fraction = bits & 1023, sign = bits & 0x8000 ? -1 : 1;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? 1024 + fraction : 2 * fraction) * 2 ** (exponent - 25);
}

/**
 * @typedef {object} Scalar
 * @property {number} size
 * @property {(view: DataView, offset: number) => number | bigint} get
 * @property {(view: DataView, offset: number, value: any) => void} set
 */

/** @param {number} size @param {string} name As in DataView's methods. @returns {Scalar} */
function native(size, name) {
  const { [`get${name}`]: get, [`set${name}`]: set } = /** @type {any} */ (DataView.prototype);
  return { size, get: (view, offset) => get.call(view, offset, true), set: (view, offset, value) => set.call(view, offset, value, true) };
}

/** @type {Record<string, Scalar>} */
export const SCALARS = {
  i8: native(1, 'Int8'), i16: native(2, 'Int16'), i32: native(4, 'Int32'), i64: native(8, 'BigInt64'),
  u8: native(1, 'Uint8'), u16: native(2, 'Uint16'), u32: native(4, 'Uint32'), u64: native(8, 'BigUint64'),
  f32: native(4, 'Float32'), f64: native(8, 'Float64'),
  f16: {
    size: 2,
    get: (view, offset) => fromHalfBits(view.getUint16(offset, true)),
    set: (view, offset, value) => view.setUint16(offset, toHalfBits(value), true),
  },
};

/**
 * SPIR-V keeps a bool in a buffer as an integer, so integers take booleans.
 * @param {string} scalar
 * @param {unknown} value
 * @param {string} path For the message.
 * @returns {number | bigint} A bigint for 64-bit integers only.
 */
export function checkScalar(scalar, value, path) {
  if (scalar[0] === 'f') {
    if (typeof value !== 'number') throw new TypeError(`${path} takes a number, not ${describeValue(value)}`);
    return value;
  }
  const integer = typeof value === 'boolean' ? Number(value) : /** @type {number | bigint} */ (value);
  if (typeof integer !== 'bigint' && !Number.isSafeInteger(integer)) {
    throw new TypeError(`${path} takes an integer${Number.isInteger(integer) ? ', as a bigint beyond 2^53' : ''}, not ${describeValue(value)}`);
  }
  const bits = 8 * SCALARS[scalar].size, least = scalar[0] === 'i' ? -(2 ** (bits - 1)) : 0;
  if (integer < least || integer >= least + 2 ** bits) throw new RangeError(`${path} is ${scalar}, which cannot hold ${integer}`);
  return bits === 64 ? BigInt(integer) : Number(integer);
}
