// Makes the bytes of inputs, and compares those of results.
import { concatenate } from '../differential/webgpu/wire.mjs';

export const floats = (...values) => new Uint8Array(Float32Array.from(values.flat()).buffer);
export const words = (...values) => new Uint8Array(Uint32Array.from(values.flat()).buffer);
export const joined = (...parts) => concatenate(parts);
export const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/**
 * Floats may differ by 1e-4 of their size, plus 1e-5 of the largest; bytes not at all.
 * @param {Uint8Array} expected @param {Uint8Array} actual @param {boolean} areFloats
 * @returns {string | undefined} The first difference, or why agreement would show nothing.
 */
export function differenceOf(expected, actual, areFloats) {
  const [wanted, got] = [expected, actual].map((bytes) =>
    areFloats ? new Float32Array(Uint8Array.from(bytes).buffer) : bytes,
  );
  if (new Set(wanted).size < 64) return "Vulkan's result has too few different values to judge by";
  const largest = wanted.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const tolerance = (value) => (areFloats ? 1e-4 * Math.abs(value) + 1e-5 * largest : 0);
  const at = wanted.findIndex((value, index) => !(Math.abs(value - got[index]) <= tolerance(value)));
  return at < 0 ? undefined : `value ${at} is ${got[at]}, and ${wanted[at]} on Vulkan`;
}
