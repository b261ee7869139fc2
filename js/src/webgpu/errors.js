// Errors, and the words that they share.
/** @import { ShaderMessage } from './index.js' */

/** @param {ShaderMessage} diagnostic */
function spell({ severity, message, file, line, column, wgslLine, wgslColumn }) {
  const place = file ? [file, line, column] : [wgslLine && 'WGSL', wgslLine, wgslColumn];
  return [place.filter(Boolean).join(':'), severity, message].filter(Boolean).join(': ');
}

export class ShaderError extends Error {
  name = 'ShaderError';

  /** @param {readonly ShaderMessage[]} diagnostics @param {ErrorOptions} [options] */
  constructor(diagnostics, options) {
    super(diagnostics.map(spell).join('\n'), options);
    this.diagnostics = diagnostics;
  }
}

/**
 * WebGPU's classes need not be globals, as in Node, so objects are told apart by name.
 * @param {any} value
 * @returns {string}
 */
export const classOf = (value) => (value === undefined || value === null ? String(value) : value.constructor?.name ?? 'Object');

/** @param {unknown} value */
export function describeValue(value) {
  if (typeof value === 'string') return JSON.stringify(value);
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? `an array of ${value.length}` : classOf(value).replace(/^Object$/, 'an object');
}

/** @param {{ set?: number, binding?: number, element?: number }} slot */
export const describeSlot = ({ set, binding, element }) =>
  `set ${set}, binding ${binding}${element === undefined ? '' : `, element ${element}`}`;

/** @param {Iterable<string | number>} names */
export const listNames = (names) => [...new Set(names)].join(', ') || 'none';
