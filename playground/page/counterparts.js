// Which part of the WGSL came from which source line.
/** @import { SourceMap } from 'spirv2wgsl' */
import { decodedMappings, TraceMap } from '@jridgewell/trace-mapping';

/** @typedef {{ line: number, from?: number, to?: number }} Span Lines count from 1, columns from 0. */

export class Counterparts {
  /** @type {{ line: number, from: number, to: number, file: string, sourceLine: number }[]} */
  #spans;

  /** @param {SourceMap} sourceMap @param {string} wgsl */
  constructor(sourceMap, wgsl) {
    const lines = wgsl.split('\n');
    // Names are taken as they are: a consumer's own lookups would treat them as URLs.
    this.#spans = decodedMappings(new TraceMap(sourceMap)).flatMap((segments, line) =>
      segments.flatMap(([from, source, sourceLine], index) => (source === undefined || sourceLine === undefined ? [] : [{
        line: line + 1, from, to: segments[index + 1]?.[0] ?? Infinity, file: sourceMap.sources[source], sourceLine: sourceLine + 1,
      }])))
      // A closing brace has the position of the statement before it.
      .filter(({ line, from, to }) => lines[line - 1].slice(from, to).trim() !== '}');
  }

  get isEmpty() {
    return !this.#spans.length;
  }

  /** @param {string} file @param {number} line @returns {Span[]} */
  inOutput(file, line) {
    return this.#spans.filter((span) => span.sourceLine === line && span.file === file);
  }

  /** @param {number} line @param {number} column */
  inSource(line, column) {
    const span = this.#spans.find((candidate) => candidate.line === line && column < candidate.to);
    return span && { file: span.file, line: span.sourceLine };
  }
}
