// The values that specialization constants are given, on both APIs.
import { specializationConstants } from '../spirv/interface.mjs';
import { Types } from '../spirv/types.mjs';
import { EXTREME_SETTINGS } from './extremes.mjs';

/**
 * @typedef {import('../spirv/module.mjs').Module} Module
 * @typedef {{id: number, word: number, value: number}} Constant Vulkan takes the word, and WebGPU the value.
 */

/** @param {{id: number, type: {scalar: string}}} declared @param {number} value @returns {Constant} */
export function constantOf({ id, type }, value) {
  if (type.scalar !== 'float') return { id, word: value >>> 0, value };
  return { id, word: new Uint32Array(Float32Array.of(value).buffer)[0], value: Math.fround(value) };
}

function defaultOf({ type, word }) {
  if (type.scalar === 'float') return new Float32Array(Uint32Array.of(word).buffer)[0];
  return type.scalar === 'sint' ? word | 0 : word;
}

// Near the default, which is the only hint of what the constant means.
function changedValue(declared, step) {
  const value = defaultOf(declared);
  if (declared.type.scalar === 'bool') return (value + step) % 2;
  if (declared.type.scalar === 'float') return value * 0.75 + 0.125 * step;
  return Math.abs(value) < 4 ? value + step : Math.trunc(value / 2 ** step);
}

// One for each id. Of two with one id, the smaller default is the placeholder that glslang gives a workgroup's size.
function settable(module, reflection) {
  const free = specializationConstants(module, new Types(module))
    .filter(({ id, type }) => type.bits === 32 && !reflection.frozenConstants?.some((frozen) => frozen.id === id))
    .sort((a, b) => a.word - b.word);
  return [...new Map(free.map((constant) => [constant.id, constant])).values()];
}

/**
 * Values for the overrides that have no default, which every pipeline must set.
 * @param {Module} module @param {object} reflection @returns {Constant[]}
 */
export function requiredConstants(module, reflection) {
  return settable(module, reflection)
    .filter(({ id }) => reflection.overrides?.some((override) => override.id === id && override.default === null))
    .map((declared) => constantOf(declared, defaultOf(declared)));
}

/**
 * What Vulkan must be given to match the constants that the translator froze, perhaps at an option's value.
 * @param {Module} module @param {object} reflection @returns {Constant[]}
 */
export function frozenConstants(module, reflection) {
  const declared = specializationConstants(module, new Types(module)).filter(({ type }) => type.bits === 32);
  return (reflection.frozenConstants ?? []).flatMap(({ id, value }) => {
    const constant = declared.find((other) => other.id === id);
    return constant && value !== null ? constantOf(constant, Number(value)) : [];
  });
}

/**
 * The defaults, then other settings of the constants that are not frozen.
 * @param {Module} module @param {object} reflection @param {boolean} [isFullRange] @returns {Constant[][]}
 */
export function constantSettings(module, reflection, isFullRange) {
  const free = settable(module, reflection);
  const settings = isFullRange ? EXTREME_SETTINGS : [1, 2].map((step) => (declared) => changedValue(declared, step));
  const changed = (valueOf) => free.map((declared) => constantOf(declared, valueOf(declared)));
  return [requiredConstants(module, reflection), ...(free.length ? settings.map(changed) : [])];
}
