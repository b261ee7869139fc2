// A project, in the shape of its file, by way of the library's project calls.
/** @import { OptionInfo, Project, ProjectOptions, ProjectPipeline, ProjectResult } from './index.js' */
/** @import { Scope } from './memory.js' */
import { bytesOf, readString } from './memory.js';
import { camelCase, createOptions } from './option-table.js';
import { readResult, readUnmatched } from './result.js';

const LAST_BINDING = 2 ** 32 - 2;

/**
 * @template {object} T
 * @param {string} path
 * @param {T} value
 * @param {string[]} [keys] The valid ones, if they are fixed.
 * @returns {T}
 */
export function checkObject(path, value, keys) {
  if (typeof value !== 'object' || !value || Array.isArray(value)) throw new TypeError(`${path}: expected an object`);
  const unknown = keys && Object.keys(value).find((key) => !keys.includes(key));
  if (unknown !== undefined) throw new TypeError(`${path}: there is no key ${unknown}; the keys are ${keys?.join(', ')}`);
  return value;
}

/** @param {Scope} scope @param {string} path @param {unknown} text */
function copyText(scope, path, text) {
  if (typeof text !== 'string' || !text || text.includes('\0')) throw new TypeError(`${path}: expected a string that is not empty and holds no NUL`);
  return scope.copyString(text);
}

/**
 * Returns an array of spirv2wgsl_input, each of three words: bytes, size and name.
 * @param {Scope} scope
 * @param {string} path
 * @param {readonly any[]} stages
 */
export function copyStages(scope, path, stages) {
  return scope.copyWords(Array.from(stages).flatMap((stage, index) => {
    const place = `${path}[${index}]`;
    const { file, name } = stage?.file ? checkObject(place, stage, ['file', 'name']) : { file: stage, name: undefined };
    const bytes = bytesOf(file);
    return [scope.copy(bytes), bytes.length, name === undefined ? 0 : copyText(scope, `${place}.name`, name)];
  }));
}

/** @param {unknown} value */
const spellNumber = (value) => (typeof value === 'number' ? String(value) : value);

/**
 * A file has the command line's names, and numbers.
 * @param {string} path
 * @param {ProjectOptions} options
 * @returns {Record<string, any>}
 */
function readOptions(path, options = {}) {
  const read = Object.fromEntries(Object.entries(checkObject(path, options))
    .map(([key, value]) => [camelCase(key), Array.isArray(value) ? value.map(spellNumber) : spellNumber(value)]));
  if (read.splitStages || read.listPasses) throw new TypeError(`${path}: split-stages and list-passes do not apply to a project`);
  return read;
}

/**
 * Returns the words of a spirv2wgsl_pipeline.
 * @param {Scope} scope
 * @param {readonly OptionInfo[]} table
 * @param {Record<string, any>[]} layers The options that are set before and after the pipeline's own.
 * @param {string} name
 * @param {ProjectPipeline} pipeline
 */
function describePipeline(scope, table, [shared, last], name, pipeline) {
  const path = `pipelines.${name}`;
  const { stages, sets = [], options } = checkObject(path, pipeline, ['stages', 'sets', 'options']);
  if (!Array.isArray(stages) || !stages.length) throw new TypeError(`${path}.stages: expected an array with a stage`);
  if (!Array.isArray(sets)) throw new TypeError(`${path}.sets: expected an array`);
  const own = readOptions(`${path}.options`, options);
  const emit = ['wgsl', 'reflection', shared.emit ?? [], own.emit ?? [], last.emit ?? []].flat();
  return [
    copyText(scope, path, name),
    copyStages(scope, `${path}.stages`, stages), stages.length,
    scope.copyWords(Array.from(sets, (set, index) => (set === null ? 0 : copyText(scope, `${path}.sets[${index}]`, set)))), sets.length,
    createOptions(scope, table, shared, own, { ...last, emit }),
  ];
}

/** @param {Scope} scope @param {number} handle @param {string} set @param {string} binding @param {object} facts */
function stateFacts(scope, handle, set, binding, facts) {
  const path = `sets.${set}.${binding}`;
  if (!/^(0|[1-9]\d*)$/.test(binding) || Number(binding) > LAST_BINDING) throw new TypeError(`${path}: expected a binding's number as the key`);
  for (const [key, values] of Object.entries(checkObject(path, facts, ['dynamic', 'texture', 'storage-format', 'array-size']))) {
    for (const value of values === undefined ? [] : [values].flat()) {
      const complaint = scope.library._spirv2wgsl_project_set(
        handle, copyText(scope, path, set), Number(binding), scope.copyString(key), copyText(scope, `${path}.${key}`, String(value)));
      if (complaint) throw new TypeError(`${path}.${key}: "${value}": ${readString(scope.library, complaint)}`);
    }
  }
}

/**
 * @param {ProjectPipeline} pipeline
 * @param {string} option As a diagnostic spells it, which for sampler-mapping is one pair.
 */
function hasOwnOption({ options }, option) {
  const [name = '', ...value] = option.slice('--'.length).split(' ');
  return [readOptions('', options)[camelCase(name)] ?? []].flat().some((given) => ` ${given} `.includes(` ${value.join(' ')} `));
}

/**
 * Moves the warnings about unmatched options out of the pipelines. Returns one for each option that matched in none.
 * @param {{ pipeline: ProjectPipeline, result: any, unmatched: ReturnType<typeof readUnmatched> }[]} linked
 */
function poolUnmatched(linked) {
  // After any other refusal the library has not seen the whole shader.
  const judged = linked.filter(({ result }) => result.ok || result.diagnostics[0].code === 'needs-option');
  const all = judged.flatMap(({ pipeline, result, unmatched }) => unmatched.map((each) => (
    { ...each, diagnostic: result.diagnostics[each.index], isShared: !hasOwnOption(pipeline, each.option) })));
  for (const { result, unmatched } of linked) {
    for (const { index } of [...unmatched].reverse()) result.diagnostics.splice(index, 1);
  }
  return [...new Set(all.map(({ option }) => option))].flatMap((option) => {
    const [nearest] = all.filter((each) => each.option === option).sort((first, second) => first.distance - second.distance);
    const hasMatched = judged.some(({ pipeline, unmatched }) =>
      (nearest?.isShared || hasOwnOption(pipeline, option)) && !unmatched.some((each) => each.option === option));
    return hasMatched ? [] : [nearest?.diagnostic];
  });
}

/**
 * @param {Scope} scope
 * @param {readonly OptionInfo[]} table
 * @param {Project} project
 * @param {ProjectOptions} [last]
 * @returns {ProjectResult}
 */
export function translateProject(scope, table, project, last) {
  const { library } = scope;
  const { version = 1 } = checkObject('project', project);
  if (version !== 1) throw new TypeError(`the project has version ${version}, and this spirv2wgsl reads only version 1`);
  const { options, sets = {}, pipelines } = checkObject('project', project, ['$schema', 'version', 'options', 'sets', 'pipelines']);
  const layers = [readOptions('options', options), readOptions('options', last)];
  const entries = Object.entries(checkObject('pipelines', pipelines));
  const described = entries.flatMap(([name, pipeline]) => describePipeline(scope, table, layers, name, pipeline));
  const handle = scope.own(library._spirv2wgsl_project_create(scope.copyWords(described), entries.length), library._spirv2wgsl_project_free);
  for (const [set, bindings] of Object.entries(checkObject('sets', sets))) {
    for (const [binding, facts] of Object.entries(checkObject(`sets.${set}`, bindings))) stateFacts(scope, handle, set, binding, facts);
  }

  const plan = readResult(library, library._spirv2wgsl_project_plan(handle));
  const linked = entries.map(([name, pipeline], index) => {
    const pointer = library._spirv2wgsl_project_link(handle, index);
    const read = { name, pipeline, result: /** @type {any} */ (readResult(library, pointer)), unmatched: readUnmatched(library, pointer) };
    library._spirv2wgsl_result_free(pointer);
    return read;
  });
  return {
    ok: plan.ok && linked.every(({ result }) => result.ok),
    diagnostics: [...plan.diagnostics, ...poolUnmatched(linked)],
    pipelines: Object.fromEntries(linked.map(({ name, result }) => [name, result])),
  };
}
