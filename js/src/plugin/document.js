// A JSON file, with the position of each value.
/** @import { Node, ParseError } from 'jsonc-parser' */
/** @import { Problem } from './messages.js' */
import { findNodeAtLocation, parseTree, printParseErrorCode } from 'jsonc-parser';

/** @typedef {(string | number)[]} KeyPath */

/** @param {KeyPath} keys */
export const spellPath = (keys) => keys.map((key, index) => (typeof key === 'number' ? `[${key}]` : `${index ? '.' : ''}${key}`)).join('');

export class Document {
  /** @type {Problem[]} */
  problems = [];
  /** @type {any} Undefined after a syntax error. */
  value;
  #file;
  #text;
  #tree;

  /** @param {string} file @param {Uint8Array} bytes */
  constructor(file, bytes) {
    this.#file = file;
    this.#text = new TextDecoder().decode(bytes);
    /** @type {ParseError[]} */
    const errors = [];
    this.#tree = /** @type {Node} */ (parseTree(this.#text, errors, { disallowComments: true }));
    if (errors.length) {
      const cause = printParseErrorCode(errors[0].error).replace(/\B[A-Z]/g, ' $&').toLowerCase();
      this.#reportAt(errors[0].offset, `this is not JSON: ${cause}`, 'error');
    } else {
      this.value = JSON.parse(this.#text);
      this.#checkKeys(this.#tree, []);
    }
  }

  get hasErrors() {
    return this.problems.some(({ severity }) => severity === 'error');
  }

  /** @param {number} offset */
  #positionOf(offset) {
    const lines = this.#text.slice(0, offset).split(/\r\n?|\n/);
    return { line: lines.length, column: [...lines[lines.length - 1]].length + 1 };
  }

  /** @param {number} offset @param {string} message @param {Problem['severity']} severity */
  #reportAt(offset, message, severity) {
    this.problems.push({ severity, message, file: this.#file, ...this.#positionOf(offset) });
  }

  /** @param {Node} node @param {KeyPath} keys */
  #checkKeys({ type, children = [] }, keys) {
    const offsets = new Map();
    for (const [index, child] of children.entries()) {
      const [{ value: key }, value] = type === 'object' ? child.children ?? [] : [{ value: index }, child];
      if (offsets.has(key)) {
        const { line } = this.#positionOf(offsets.get(key));
        this.#reportAt(child.offset, `${spellPath([...keys, key])}: this key was already given on line ${line}`, 'error');
      }
      offsets.set(key, child.offset);
      this.#checkKeys(value, [...keys, key]);
    }
  }

  /** @param {KeyPath} keys @param {string} message @param {Problem['severity']} severity */
  report(keys, message, severity = 'error') {
    const node = findNodeAtLocation(this.#tree, keys) ?? this.#tree;
    const { offset } = node.parent?.type === 'property' ? node.parent : node;
    this.#reportAt(offset, keys.length ? `${spellPath(keys)}: ${message}` : message, severity);
  }

  /**
   * An object's members, with each number as it was written: in a macro, 2.0 is a float, and 2 is not.
   * @param {KeyPath} keys
   * @returns {Record<string, any>}
   */
  membersAt(keys) {
    /** @param {Node} node @returns {unknown} */
    const spell = ({ type, offset, length, value, children }) =>
      (type === 'number' ? this.#text.slice(offset, offset + length) : children?.map(spell) ?? value);
    const properties = findNodeAtLocation(this.#tree, keys)?.children ?? [];
    return Object.fromEntries(properties.map(({ children: [key, value] = [] }) => [key.value, spell(value)]));
  }
}
