// Compiles WGSL, and reports WebGPU's complaints at the lines of the shader's source.
/** @import { Shader, ShaderMessage } from './index.js' */
import { ShaderError } from './errors.js';
import { oncePer } from './resources.js';
import { findSource } from './source-map.js';

/**
 * @param {Shader} shader
 * @param {Pick<GPUCompilationMessage, 'type' | 'message' | 'lineNum' | 'linePos'>} complaint
 * @returns {ShaderMessage}
 */
function locate({ sourceMap }, { type, message, lineNum, linePos }) {
  if (!lineNum) return { severity: type, message };
  return { severity: type, message, ...(sourceMap && findSource(sourceMap, lineNum, linePos)), wgslLine: lineNum, wgslColumn: linePos };
}

/** @param {GPUDevice} device @param {Shader} shader */
async function compile(device, shader) {
  if (typeof shader.wgsl !== 'string') throw new TypeError('a pipeline needs the WGSL too: pass { wgsl, reflection }');
  // The scope keeps the same error, at its WGSL line, out of the console.
  device.pushErrorScope('validation');
  const module = device.createShaderModule({ code: shader.wgsl, label: shader.sourceMap?.sources[0] ?? '' });
  const error = await device.popErrorScope();
  if (!error) return module;
  const { messages } = await module.getCompilationInfo();
  const located = messages.map((message) => locate(shader, message));
  throw new ShaderError(located.some(({ severity }) => severity === 'error') ? located : [{ severity: 'error', message: error.message }]);
}

const modulesOf = oncePer((/** @type {GPUDevice} */ device) => oncePer((/** @type {Shader} */ shader) => compile(device, shader)));

/** @param {GPUDevice} device @param {Shader} shader */
export const compileOnce = (device, shader) => modulesOf(device)(shader);

/**
 * What fails only once the overrides have values comes as text, in which Dawn writes `:line:column error:`.
 * @param {Shader[]} shaders
 * @param {Error} error
 */
export function explainFailure(shaders, error) {
  const [, line, column, message] = /:(\d+):(\d+) error: (.*)/.exec(error.message) ?? [];
  const quoted = shaders.filter(({ wgsl }) => {
    const text = wgsl.split('\n')[Number(line) - 1]?.trim();
    return shaders.length === 1 || (text && error.message.includes(text));
  });
  const diagnostic = line && quoted.length === 1
    ? locate(quoted[0], { type: 'error', message, lineNum: Number(line), linePos: Number(column) })
    : { severity: /** @type {const} */ ('error'), message: error.message };
  return new ShaderError([diagnostic], { cause: error });
}
