// The source text that a compiler put into a SPIR-V binary, as `glslangValidator -g` and `-gVS` do.

const HEADER_BYTES = 20;
const OP = { sourceContinued: 2, source: 3, string: 7, import: 11, extended: 12, function: 54 };
// Of NonSemantic.Shader.DebugInfo.100.
const DEBUG = { source: 35, sourceContinued: 102 };
// Before SPIR-V 1.1, glslang notes its settings above the text.
const PREAMBLE = /^(\/\/ OpModuleProcessed.*\n)+#line 1\n/;

/** The instructions before the first function. A damaged module just ends early. @param {Uint8Array} bytes */
function* declarations(bytes) {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const wordAt = (/** @type {number} */ offset) => view.getUint32(offset, bytes[0] === 3);
  for (let at = HEADER_BYTES; at + 4 <= bytes.length;) {
    const [opcode, count] = [wordAt(at) & 0xffff, wordAt(at) >>> 16];
    if (!count || at + 4 * count > bytes.length || opcode === OP.function) return;
    yield { opcode, operands: Uint32Array.from({ length: count - 1 }, (_, index) => wordAt(at + 4 + 4 * index)) };
    at += 4 * count;
  }
}

/** @param {Uint32Array} words */
const textOf = (words) => new TextDecoder().decode(words).split('\0', 1)[0];

/** @param {Uint8Array} bytes @returns {{ name: string, text: string }[]} The main file first. */
export function embeddedSources(bytes) {
  /** @type {Map<number, string>} */
  const strings = new Map();
  /** @type {{ name: string, parts: string[] }[]} */
  const sources = [];
  const string = (/** @type {number} */ id) => strings.get(id) ?? '';
  let debugSet;
  for (const { opcode, operands } of declarations(bytes)) {
    const debugOpcode = opcode === OP.extended && operands[2] === debugSet ? operands[3] : undefined;
    if (opcode === OP.string) strings.set(operands[0], textOf(operands.subarray(1)));
    if (opcode === OP.import && textOf(operands.subarray(1)) === 'NonSemantic.Shader.DebugInfo.100') debugSet = operands[0];
    if (opcode === OP.source) sources.push({ name: string(operands[2]), parts: [textOf(operands.subarray(3))] });
    if (opcode === OP.sourceContinued) sources.at(-1)?.parts.push(textOf(operands));
    if (debugOpcode === DEBUG.source) sources.push({ name: string(operands[4]), parts: [string(operands[5])] });
    if (debugOpcode === DEBUG.sourceContinued) sources.at(-1)?.parts.push(string(operands[4]));
  }
  return sources.map(({ name, parts }) => ({ name, text: parts.join('').replace(PREAMBLE, '') })).filter(({ text }) => text);
}
