// Finds the mistakes in a project file: its shape by the schema, and its values by asking the library about each.
/** @import { ErrorObject, ValidateFunction } from 'ajv' */
/** @import { Translator } from '../glsl/index.js' */
/** @import { Document, KeyPath } from './document.js' */
import fs from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { spellDefines } from '../glsl/compile.js';
import { stageNamed } from '../glsl/stage.js';
import { camelCase } from '../option-table.js';

const NAME_RULE = "a pipeline's name cannot have a backslash, a control character, or a part that is empty, '.' or '..'";

/** @type {ValidateFunction | undefined} */
let validate;

/** @param {string} key */
export const isHlslOption = (key) => /^fvk-.-shift$|-binding-base$/.test(key);
/** @param {string} key */
export const isSourceOption = (key) => ['defines', 'include', 'language', 'validate'].includes(key) || isHlslOption(key);

/**
 * @param {any} value
 * @param {string} pointer
 */
function keysOf(value, pointer) {
  return pointer.split('/').slice(1).map((part) => {
    const key = Array.isArray(value) ? Number(part) : part.replaceAll('~1', '/').replaceAll('~0', '~');
    value = value[key];
    return key;
  });
}

/** @param {Document} document @param {ErrorObject} error */
function reportShape(document, { keyword, instancePath, params, message = '', parentSchema, propertyName }) {
  const keys = keysOf(document.value, instancePath);
  if (keyword === 'additionalProperties') {
    document.report([...keys, params.additionalProperty], `unknown key; the keys are ${Object.keys(parentSchema?.properties).join(', ')}`);
  } else if (keyword === 'propertyNames') {
    const rule = keys.length === 1 ? NAME_RULE : `expected ${keys.at(-1) === 'defines' && keys[0] !== 'sets' ? "a macro's name" : "a binding's number"} as the key`;
    document.report([...keys, params.propertyName], rule);
  } else if (propertyName === undefined) {
    document.report(keys, message);
  }
}

/** @param {Document} document */
function checkShape(document) {
  const { version } = document.value;
  if (version !== undefined && version !== 1) {
    document.report(['version'], `this spirv2wgsl reads only version 1, as a number, and the file has ${JSON.stringify(version)}`);
    return;
  }
  validate ??= new Ajv2020({ allErrors: true, verbose: true, allowUnionTypes: true })
    .compile(JSON.parse(fs.readFileSync(new URL('../project.schema.json', import.meta.url), 'utf8')));
  validate(document.value);
  for (const error of validate.errors ?? []) reportShape(document, error);
}

/**
 * Reports the TypeError that a call throws, without the name that it starts with.
 * @param {Document} document
 * @param {KeyPath} keys
 * @param {() => unknown} call
 */
function attempt(document, keys, call) {
  try {
    call();
  } catch (error) {
    if (!(error instanceof TypeError)) throw error;
    document.report(keys, error.message.replace(/^.*?: /, ''));
  }
}

/** @param {Document} document @param {KeyPath} owner */
function checkDefines(document, owner) {
  for (const [name, value] of Object.entries(document.membersAt([...owner, 'defines']))) {
    attempt(document, [...owner, 'defines', name], () => spellDefines({ [name]: value }));
  }
}

/** @param {Document} document @param {Translator} translator @param {KeyPath} keys */
function checkOptions(document, { translate }, keys) {
  checkDefines(document, keys);
  for (const [key, value] of Object.entries(document.membersAt(keys))) {
    const place = [...keys, key];
    if (!isSourceOption(key)) attempt(document, place, () => translate(new Uint8Array(), { [camelCase(key)]: value }));
    if (key === 'dump-after') document.report(place, 'this option does not apply to the plugin');
    if (key === 'validate' && value) document.report(place, 'this has no effect: only the spirv2wgsl command has a validator', 'warning');
    if (isHlslOption(key)) document.report(place, 'this has no effect: it is for HLSL source', 'warning');
    if (key === 'language' && ![value].flat().every((name) => /^(glsl|hlsl|spvasm)$/i.test(name))) {
      document.report(place, 'expected glsl, hlsl or spvasm');
    }
  }
}

/** @param {Document} document @param {Translator} translator */
function checkFacts(document, { project }) {
  for (const [set, bindings] of Object.entries(document.value.sets ?? {})) {
    for (const [binding, facts] of Object.entries(bindings)) {
      attempt(document, ['sets', set, binding], () => project({ sets: { [set]: { [binding]: facts } }, pipelines: {} }));
    }
  }
}

/** @param {Document} document @param {Translator} translator */
function checkPipelines(document, translator) {
  /** @type {Map<string, string>} By their lower case. */
  const names = new Map();
  for (const [name, { stages }] of Object.entries(document.value.pipelines)) {
    const keys = ['pipelines', name], lowered = name.replace(/[A-Z]/g, (letter) => letter.toLowerCase());
    if (/\p{Cc}/u.test(name)) document.report(keys, NAME_RULE);
    if (names.has(lowered)) document.report(keys, `this name and '${names.get(lowered)}' differ only in case`);
    names.set(lowered, name);
    checkDefines(document, keys);
    checkOptions(document, translator, [...keys, 'options']);
    for (const [index, { stage }] of stages.entries()) {
      checkDefines(document, [...keys, 'stages', index]);
      if (stage !== undefined && !stageNamed(stage)) document.report([...keys, 'stages', index, 'stage'], 'expected vertex, fragment or compute');
    }
  }
}

/** @param {Document} document @param {Translator} translator */
export function checkProject(document, translator) {
  if (document.value) checkShape(document);
  if (document.hasErrors) return;
  checkOptions(document, translator, ['options']);
  checkFacts(document, translator);
  checkPipelines(document, translator);
}
