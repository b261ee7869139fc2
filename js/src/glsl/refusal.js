/** @import { Diagnostic } from '../index.js' */

/** Ends a compilation with one error. */
export class Refusal extends Error {
  /**
   * @param {Diagnostic['code']} code
   * @param {string} message
   * @param {string} [file]
   */
  constructor(code, message, file) {
    super(message);
    /** @type {Diagnostic} */
    this.diagnostic = { severity: 'error', code, message, input: 0, ...(file && { file }) };
  }
}
