// Serves the includes of one compilation, within the limits of cli/includes.c.
/** @import { Include, SourceFile } from './index.js' */
/** @import { Job } from './instance.js' */
import { Refusal } from './refusal.js';
import { MAX_BYTES, measure, normalize } from './text.js';

const MAX_DEPTH = 64;
const MAX_INCLUDES = 10000;

export class Includes {
  /** @type {Set<string>} */
  names = new Set();
  /** @type {Map<string, SourceFile | undefined>} Kept so that each pass of glslang sees the same text. */
  #answers = new Map();
  #include;
  #tokens;

  /**
   * @param {Include | undefined} include
   * @param {number} tokens Those of the main file.
   */
  constructor(include, tokens) {
    this.#include = include;
    this.#tokens = tokens;
  }

  /** @param {Parameters<Include>} question */
  #ask(...question) {
    const answer = this.#include?.(...question) ?? undefined;
    if (answer === undefined) return undefined;
    const { name, source } = typeof answer === 'string' ? { name: question[0], source: answer } : answer;
    if (typeof name !== 'string' || !name || name.includes('\0') || typeof source !== 'string') {
      throw new TypeError('include: expected { name, source }, a string or undefined, and not a promise or bytes');
    }
    const isNew = !this.names.has(name);
    this.names.add(name);
    const file = normalize({ name, source });
    if (isNew) this.#tokens = measure(file, this.#tokens);
    return file;
  }

  /** @param {string} request @param {string} includer @param {boolean} isAngled */
  #find(request, includer, isAngled) {
    const [quoted, angled] = [`"${request}\0${includer}`, `<${request}\0${includer}`];
    // glslang repeats a quoted name that was not found as an angled one.
    if (this.#answers.has(quoted) && !this.#answers.get(quoted)) return undefined;
    const key = isAngled ? angled : quoted;
    if (!this.#answers.has(key)) this.#answers.set(key, this.#ask(request, includer, isAngled));
    return this.#answers.get(key);
  }

  /**
   * Runs one pass of glslang. An exception waits until that has ended, since glslang would have to start afresh.
   * @template T
   * @param {(include: Job['include']) => T} pass
   */
  serve(pass) {
    /** @type {unknown[]} */
    const errors = [];
    let count = 0, bytes = 0;
    const result = pass((request, includer, isAngled, depth) => {
      try {
        const file = errors.length ? undefined : this.#find(request, includer, isAngled);
        if (!file) return { name: '', source: this.#include ? 'no such file' : "the input has no 'include' function" };
        if (depth > MAX_DEPTH) throw new Refusal('over-limit', `#includes nest more than ${MAX_DEPTH} deep; does '${file.name}' include itself?`);
        if (count++ >= MAX_INCLUDES || bytes > MAX_BYTES) {
          throw new Refusal('over-limit', `#includes pass the limit of ${MAX_INCLUDES} files or ${MAX_BYTES >> 20} MiB`);
        }
        bytes += file.source.length;
        return file;
      } catch (error) {
        errors.push(error);
        return { name: '', source: 'cannot be included' };
      }
    });
    if (errors.length) throw errors[0];
    return result;
  }
}
