// Hides bytes from glslang, each as a backquote and two hexadecimal digits, as cli/ascii.c does.
//
// glslang 12 damages SPIR-V strings that are not ASCII, and it copies sources and their names into strings. Its log
// also takes ':' and line breaks in a name for its own, and its #line directives take '"'.
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

const HEADER_WORDS = 5;
const OP_STRING = 7;

/** @param {string} text */
const hide = (text) => Array.from(encoder.encode(text), (byte) => `\`${byte.toString(16).padStart(2, '0')}`).join('');

/** @param {string} text */
export const encodeSource = (text) => text.replace(/[`\x7f-\uffff]+/g, hide);

/** @param {string} name */
export const encodeName = (name) => name.replace(/(?:[^!-~]|[`:"])+/g, hide);

/** @param {string} text */
export const decode = (text) => text.replace(/(?:`[\da-f]{2})+/g, (hidden) =>
  decoder.decode(Uint8Array.from(hidden.slice(1).split('`'), (digits) => parseInt(digits, 16))));

/** @param {Uint32Array} instruction An OpString. */
function decodeString(instruction) {
  const bytes = encoder.encode(decode(decoder.decode(instruction.subarray(2)).replace(/\0+$/, '')));
  const decoded = new Uint32Array(3 + (bytes.length >> 2));
  decoded.set([(decoded.length << 16) | OP_STRING, instruction[1]]);
  new Uint8Array(decoded.buffer).set(bytes, 8);
  return decoded;
}

/**
 * Gives the files of a module their real names, which diagnostics, source maps and line comments then have.
 * @param {Uint32Array} words
 */
export function decodeModule(words) {
  const decoded = new Uint32Array(words);
  let end = HEADER_WORDS;
  for (let at = HEADER_WORDS; at < words.length; at += words[at] >>> 16) {
    const instruction = words.subarray(at, at + (words[at] >>> 16));
    if (!instruction.length) throw new WebAssembly.RuntimeError('an instruction is too long');
    const written = (words[at] & 0xffff) === OP_STRING ? decodeString(instruction) : instruction;
    decoded.set(written, end);
    end += written.length;
  }
  return new Uint8Array(decoded.buffer.slice(0, 4 * end));
}
