// Prepares a source for glslang, and refuses one that is past the limits of cli/source_limits.c.
/** @import { SourceFile } from './index.js' */
import { Refusal } from './refusal.js';

export const MAX_BYTES = 16 << 20;
const MAX_TOKENS = 1000000;
// glslang's memory is quadratic in nested macro calls.
const MAX_NESTING = 1024;

/**
 * @param {SourceFile} file
 * @returns {SourceFile} With no byte-order mark, and with a line feed at the end of each line.
 */
export function normalize({ name, source }) {
  if (source.length > MAX_BYTES) throw new Refusal('over-limit', `the file passes the limit of ${MAX_BYTES >> 20} MiB`, name);
  if (source.includes('\0')) throw new Refusal('invalid-input', 'expected text, and found a NUL; is the file UTF-16, read as UTF-8?', name);
  const text = source.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  return { name, source: !text || text.endsWith('\n') ? text : `${text}\n` };
}

/**
 * The code without comments, `#line` directives and `#if 0` groups.
 * @param {string} source
 */
function liveCode(source) {
  const code = source.replaceAll('\\\n', '').replace(/("[^"\n]*"?)|\/\/[^\n]*|\/\*[^]*?(?:\*\/|$)/g, (_, string) => string ?? ' ');
  let depth = 0; // of conditions, from an `#if 0` inward
  return code.split('\n').filter((line) => {
    const [, directive = '', rest = ''] = /^[ \t]*#[ \t]*(\w+)(.*)/.exec(line) ?? [];
    if (!depth) depth = Number(directive === 'if' && rest.trim() === '0');
    else if (directive.startsWith('if')) depth++;
    else if (directive === 'endif' || (depth === 1 && ['else', 'elif'].includes(directive))) depth--;
    return !depth && directive !== 'line';
  }).join('\n');
}

/**
 * Returns the number of tokens, with those counted before.
 * @param {SourceFile} file
 */
export function measure({ name, source }, tokens = 0) {
  const elseIfs = [0]; // of the latest chain in each open block
  let parentheses = 0, previous = '';
  for (const [token] of liveCode(source).matchAll(/\w+|\S/g)) {
    const block = elseIfs.length - 1;
    if (token === '(') parentheses++;
    else if (token === ')' && parentheses) parentheses--;
    else if (token === '{') elseIfs.push(0);
    else if (token === '}' && block) elseIfs.pop();
    else if (token === 'if') elseIfs[block] = previous === 'else' ? elseIfs[block] + 1 : 0;
    previous = token;
    const tooDeep = parentheses > MAX_NESTING ? 'parentheses' : elseIfs[block] > MAX_NESTING && "'else if' branches";
    if (tooDeep) throw new Refusal('over-limit', `${tooDeep} nest more than ${MAX_NESTING} deep`, name);
    if (++tokens > MAX_TOKENS) {
      throw new Refusal('over-limit', `the source passes the limit of ${MAX_TOKENS} tokens; compile it with glslc or DXC, and pass the SPIR-V`, name);
    }
  }
  return tokens;
}
