// Problems, and the forms in which bundlers take them.
import path from 'node:path';

/**
 * @typedef {object} Problem
 * @property {'error' | 'warning'} severity
 * @property {string} message
 * @property {string} file An absolute path.
 * @property {number} [line]
 * @property {number} [column] From 1.
 */

/** Names and messages come from users' files, and go to a terminal. @param {string} text */
const printable = (text) => text.replace(/\p{Cc}/gu, (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`);

/**
 * The text has the position too, since webpack shows nothing else. Bundlers count columns from 0.
 * @param {Problem} problem
 * @param {string} root
 */
export function toBundlerMessage({ message, file, line, column }, root) {
  const place = [path.relative(root, file), line, line && column].filter(Boolean).join(':');
  return { message: printable(`${place}: ${message}`), id: file, ...(line && { loc: { file, line, column: (column ?? 1) - 1 } }) };
}

/**
 * One error for all, at the position of the first.
 * @param {Problem[]} problems
 * @param {string} root
 */
export function toBundlerError(problems, root) {
  const all = problems.map((problem) => toBundlerMessage(problem, root));
  const message = all.map((each) => each.message).join('\n');
  // The plugin's own stack would only hide the shader's position.
  return Object.assign(new Error(message), all[0], { message, stack: '' });
}
