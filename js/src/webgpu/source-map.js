// Looks up a position of the WGSL in its source map.
/** @import { SourceMap } from '../index.js' */

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/** Five bits to a digit, lowest first; the lowest bit of all is the sign. @param {string} segment */
function decodeSegment(segment) {
  const steps = [];
  let bits = 0, weight = 1;
  for (const character of segment) {
    const digit = DIGITS.indexOf(character);
    bits += (digit & 31) * weight;
    weight *= 32;
    if (digit < 32) {
      steps.push(bits % 2 ? (1 - bits) / 2 : bits / 2);
      [bits, weight] = [0, 1];
    }
  }
  return steps;
}

/**
 * Lines and columns count from 1. The map writes an unknown column as the first, so that one is left out.
 * @param {SourceMap} sourceMap
 * @param {number} wgslLine
 * @param {number} wgslColumn
 * @returns {{ file: string, line: number, column?: number } | undefined}
 */
export function findSource({ sources, mappings }, wgslLine, wgslColumn) {
  let file = 0, line = 0, column = 0, found;
  for (const [index, segments] of mappings.split(';', wgslLine).entries()) {
    let start = 0;
    for (const segment of segments.split(',').filter(Boolean)) {
      const [step, ...source] = decodeSegment(segment);
      start += step;
      if (source.length) [file, line, column] = [file + source[0], line + source[1], column + source[2]];
      if (index + 1 === wgslLine && start < wgslColumn) {
        found = source.length ? { file: sources[file], line: line + 1, ...(column > 0 && { column: column + 1 }) } : undefined;
      }
    }
  }
  return found;
}
