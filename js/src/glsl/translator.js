// Puts glslang in front of a translator. A source that fails is passed on as no bytes, so that the library still judges
// the options, and a project's other pipelines.
/** @import { Options, Result, Translator as Base } from '../index.js' */
/** @import { Compilation, Defines, Glsl, Project, Translator } from './index.js' */
import { checkObject } from '../project.js';
import { compile, errorsFirst } from './compile.js';
import { instantiate } from './instance.js';

/** @typedef {(glsl: Glsl, overrides: Partial<Glsl>) => Compilation} Compile */
/** @typedef {{ stage: any, compilation?: Compilation }} Prepared */

/** @param {any} input @returns {input is Glsl} */
const isGlsl = (input) => typeof input === 'object' && input !== null && 'source' in input;

/** @param {(Defines | undefined)[]} layers The later win. */
const mergeDefines = (...layers) => Object.fromEntries(layers.flatMap((defines = {}) =>
  Object.entries(checkObject('defines', defines)).filter(([, value]) => value !== undefined)));

/**
 * @param {Compile} compileOne
 * @param {any} given An input, or an object with one as its `file`.
 * @param {Defines} [inherited]
 * @returns {Prepared}
 */
function prepare(compileOne, given, inherited) {
  const { file, stage, defines, ...rest } = given?.file ? given : { file: given };
  if (!isGlsl(file)) return { stage: { file, ...rest } };
  const compilation = compileOne(file, { stage: stage ?? file.stage, defines: mergeDefines(inherited, file.defines, defines) });
  return { stage: { file: compilation.ok ? compilation.spirv : new Uint8Array(), name: file.name, ...rest }, compilation };
}

/**
 * Adds what glslang said to the library's result.
 * @param {Prepared[]} prepared
 * @param {Result<object>} result
 * @returns {any}
 */
function combine(prepared, result) {
  const own = prepared.flatMap(({ compilation }, input) => compilation?.diagnostics.map((each) => ({ ...each, input })) ?? []);
  if (own.some(({ severity }) => severity === 'error')) return { ok: false, diagnostics: errorsFirst(own) };
  return { ...result, diagnostics: errorsFirst([...own, ...result.diagnostics]) };
}

/**
 * Compiles an input once for each set of macros, however many pipelines have it.
 * @param {Compile} compileOne
 * @returns {Compile}
 */
function remember(compileOne) {
  /** @type {Map<Glsl, Map<string, Compilation>>} */
  const known = new Map();
  return (glsl, overrides) => {
    const [variants, key] = [known.get(glsl) ?? new Map(), JSON.stringify(overrides)];
    known.set(glsl, variants.set(key, variants.get(key) ?? compileOne(glsl, overrides)));
    return variants.get(key);
  };
}

/** @param {string} path @param {any} owner Of options. */
function takeDefines(path, { options = {} }) {
  const { defines, ...rest } = checkObject(`${path}options`, options);
  return { defines, options: rest };
}

/**
 * @param {Base} base
 * @param {Compile} compileOne
 * @param {Project} project
 * @param {Options} [options]
 * @returns {any} It has the project's own names.
 */
function translateProject(base, compileOne, project, options) {
  const shared = takeDefines('', checkObject('project', project));
  const entries = Object.entries(checkObject('pipelines', project.pipelines)).map(([name, given]) => {
    const { defines, stages, ...rest } = checkObject(`pipelines.${name}`, given);
    if (!Array.isArray(stages)) throw new TypeError(`pipelines.${name}.stages: expected an array with a stage`);
    const own = takeDefines(`pipelines.${name}.`, given);
    const prepared = Array.from(stages, (stage) => prepare(compileOne, stage, mergeDefines(shared.defines, own.defines, defines)));
    return { name, prepared, pipeline: { ...rest, options: own.options, stages: prepared.map(({ stage }) => stage) } };
  });
  const result = base.project({
    ...project, options: shared.options, pipelines: Object.fromEntries(entries.map(({ name, pipeline }) => [name, pipeline])),
  }, options);
  return { ...result, pipelines: Object.fromEntries(entries.map(({ name, prepared }) => [name, combine(prepared, result.pipelines[name])])) };
}

/**
 * @param {Base} base
 * @param {BufferSource | WebAssembly.Module} glslangWasm
 * @returns {Promise<Translator>}
 */
export async function extend(base, glslangWasm) {
  const glslang = await instantiate(glslangWasm);
  /** @type {Compile} */
  const compileOne = (glsl, overrides) => compile(glslang, { ...glsl, ...overrides });
  return {
    ...base,
    glslangVersion: glslang.version,
    compile: (glsl) => compile(glslang, glsl),

    translate(input, options) {
      if (typeof input === 'string') throw new TypeError('expected GLSL as { name, source }, or a SPIR-V binary');
      const prepared = prepare(compileOne, { file: input });
      return combine([prepared], base.translate(prepared.stage.file, options));
    },

    /** @param {readonly unknown[]} stages @param {any} options */
    link(stages, options) {
      if (!Array.isArray(stages)) throw new TypeError('expected an array of SPIR-V binaries or GLSL sources');
      const prepared = Array.from(stages, (stage) => prepare(compileOne, stage));
      return combine(prepared, base.link(prepared.map(({ stage }) => stage), options));
    },

    project: (project, options) => translateProject(base, remember(compileOne), project, options),
  };
}
