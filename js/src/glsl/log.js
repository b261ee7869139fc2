// Turns glslang's log into diagnostics, in the words of cli/glslang_log.c.
/** @import { Diagnostic } from '../index.js' */
import { decode } from './ascii.js';

/** @type {[RegExp, string][]} What glslang says of GLSL for OpenGL, and what Vulkan wants instead. */
const OPENGL_SIGNS = [
  [/non-opaque uniforms outside a block/, "put them in a 'layout(binding = N) uniform NAME { ... };' block"],
  [/SPIR-V requires location/, "add 'layout(location = N)'"],
  [/layout\(binding=X\)/, "add 'layout(binding = N)'"],
  [/SPIR-V require version|'location qualifier on|'(location|binding)' : not supported|compatibility profile/, "start with '#version 450'"],
  [/'varying'|'attribute'/, "write 'layout(location = N) in' or 'out'"],
  [/'gl_FragColor'|'gl_FragData'/, "declare 'layout(location = 0) out vec4 color;'"],
  [/'gl_VertexID'/, 'use gl_VertexIndex'],
  [/'gl_InstanceID'/, 'use gl_InstanceIndex'],
  [/'gl_ModelView/, 'pass the matrix in a uniform block'],
  [/'texture2D|'textureCube/, 'call texture() and its kin, whatever the sampler'],
  [/'atomic counter types'/, 'use atomicAdd on a storage buffer'],
  [/'subroutine'/, 'choose the function with a switch'],
];
const NOISE = /compilation terminated|compilation errors\./;
const LINE = /^ *(?:(WARNING|warning|ERROR|error): )?(?:([^:]*):(\d+):)? *(?:'' :)? *(.*)$/s;

/**
 * @param {string} text
 * @param {boolean} isWarning
 * @param {string} version
 * @returns {Pick<Diagnostic, 'code' | 'message'>} With the cause and the way out, where known.
 */
function explain(text, isWarning, version) {
  // Bison's words for a full parse stack.
  if (text.startsWith('memory exhausted')) return { code: 'over-limit', message: "the code nests too deeply for glslang's parser" };
  const code = isWarning ? 'source' : 'invalid-input';
  // encodeSource has put it in the place of the user's character.
  if (text.startsWith("'`' : unexpected token")) {
    return { code, message: 'a character that is not ASCII, such as a no-break space, or a backquote stands outside a comment' };
  }
  if (text.includes('extension not supported')) {
    const advice = 'compile the shader with a newer glslang or glslc, and pass the SPIR-V';
    return { code, message: `${text}; the glslang built in (${version}) does not know it: ${advice}` };
  }
  const advice = !isWarning && OPENGL_SIGNS.find(([sign]) => sign.test(text))?.[1];
  return { code, message: advice ? `${text}; this is GLSL for OpenGL, and Vulkan's is needed: ${advice}` : text };
}

/**
 * @param {string} log
 * @param {string} name Of the main file, for what has no position.
 * @param {string} version glslang's.
 */
export function readLog(log, name, version) {
  /** @type {Diagnostic[]} */
  const diagnostics = [];
  for (const entry of log.split('\n')) {
    const [, kind = '', file, line, text] = /** @type {string[]} */ (LINE.exec(entry.trimEnd()));
    // A line with no prefix is an error too: "Missing functionality" means that glslang dropped part of the shader.
    if (!text || NOISE.test(text) || (!kind && diagnostics.some(({ severity }) => severity === 'error'))) continue;
    const isWarning = kind.toLowerCase() === 'warning';
    diagnostics.push({
      severity: isWarning ? 'warning' : 'error', ...explain(decode(text), isWarning, version), input: 0,
      file: file ? decode(file) : name, ...(Number(line) && { line: Number(line) }),
    });
  }
  return diagnostics;
}
