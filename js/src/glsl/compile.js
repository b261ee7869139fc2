// Compiles one GLSL input, in the steps of cli/source.c.
/** @import { Diagnostic } from '../index.js' */
/** @import { Compilation, Defines, Glsl, SourceFile } from './index.js' */
/** @import { Instance, Job } from './instance.js' */
import { checkObject } from '../project.js';
import { Includes } from './includes.js';
import { readLog } from './log.js';
import { Refusal } from './refusal.js';
import { stageNamed, stageOfCode, stageOfPath } from './stage.js';
import { measure, normalize } from './text.js';

/** @param {Diagnostic[]} diagnostics */
export const errorsFirst = (diagnostics) =>
  [...diagnostics].sort((first, second) => Number(second.severity === 'error') - Number(first.severity === 'error'));

/** @param {Glsl} glsl */
function checkInput(glsl) {
  const { name, source, stage, include } = checkObject('GLSL', glsl, ['name', 'source', 'stage', 'defines', 'include']);
  if (typeof name !== 'string' || !name || name.includes('\0')) throw new TypeError("name: expected a file's name, such as a.frag");
  if (typeof source !== 'string') throw new TypeError('source: expected GLSL in a string');
  if (stage !== undefined && !stageNamed(String(stage))) throw new TypeError('stage: expected vertex, fragment or compute');
  if (include !== undefined && typeof include !== 'function') throw new TypeError('include: expected a function');
}

/** @param {Defines} defines */
export function spellDefines(defines = {}) {
  return Object.entries(checkObject('defines', defines)).map(([name, value]) => {
    if (!/^[A-Za-z_][^=\s]*$/.test(name)) throw new TypeError(`defines: ${JSON.stringify(name)} is not a macro's name`);
    if (value === false || value === undefined) return '';
    if (value !== true && typeof value !== 'string' && !Number.isFinite(value)) {
      throw new TypeError(`defines.${name}: expected a string, a finite number or a boolean`);
    }
    const line = `#define ${name} ${value === true ? 1 : value}`;
    if (/[\r\n\0]|\\$/.test(line)) throw new TypeError(`defines.${name}: a definition must be one line`);
    return `${line}\n`;
  }).join('');
}

/**
 * As in glslc, only a pragma that the preprocessor lets through counts.
 * @param {SourceFile} file
 * @param {(stage: Job['stage']) => string} preprocess
 */
function findStage({ name, source }, preprocess) {
  const byPath = stageOfPath(name);
  const stage = ((!byPath || source.includes('shader_stage')) && stageOfCode(preprocess('compute'))) || byPath;
  if (!stage) throw new Refusal('needs-option', "the file's name does not tell its stage; set 'stage' to vertex, fragment or compute");
  return stage;
}

/**
 * @param {Instance} glslang
 * @param {Omit<Job, 'stage' | 'include'>} job
 * @param {Includes} includes
 * @param {string} [givenStage]
 */
function runPasses(glslang, job, includes, givenStage) {
  /** @param {Job['stage']} stage */
  function preprocess(stage) {
    const source = includes.serve((include) => glslang.preprocess({ ...job, stage, include }));
    measure({ name: job.file.name, source });
    return source;
  }
  const stage = stageNamed(givenStage) ?? findStage(job.file, preprocess);
  if (stage === 'other') throw new Refusal('impossible', 'WebGPU has only vertex, fragment and compute stages');
  // Macros may expand past the limits.
  preprocess(stage);
  return includes.serve((include) => glslang.compile({ ...job, stage, include }));
}

/**
 * @param {Instance} glslang
 * @param {Glsl} glsl
 * @returns {Compilation}
 */
export function compile(glslang, glsl) {
  checkInput(glsl);
  const { name } = glsl;
  const preamble = `${spellDefines(glsl.defines)}#extension GL_GOOGLE_include_directive : enable\n`;
  let includes;
  try {
    const file = normalize(glsl);
    if (!file.source) throw new Refusal('invalid-input', 'the file is empty');
    includes = new Includes(glsl.include, measure(file, measure({ name, source: preamble })));
    const { text, spirv } = runPasses(glslang, { file, preamble }, includes, glsl.stage);
    const [first, ...rest] = errorsFirst(readLog(text, name, glslang.version));
    if (first?.severity === 'error') return { ok: false, diagnostics: [first, ...rest], includes: [...includes.names] };
    if (!spirv) throw new Refusal('invalid-input', 'glslang cannot compile the shader');
    return { ok: true, spirv, diagnostics: first ? [first, ...rest] : [], includes: [...includes.names] };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { ok: false, diagnostics: [{ file: name, ...error.diagnostic }], includes: [...includes?.names ?? []] };
  }
}
