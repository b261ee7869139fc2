// The plugin's options, and the translators that all its uses share.
/** @import { Defines, Options } from '../glsl/index.js' */
/** @import { PluginOptions } from './index.js' */
import { spellDefines } from '../glsl/compile.js';
import { checkObject } from '../project.js';

/** @typedef {{ defines: Defines, include: string[], types: boolean, options: Options }} Settings */

/**
 * The library judges the other options, with the first file.
 * @param {PluginOptions} given
 * @returns {Settings}
 */
export function checkSettings(given = {}) {
  const { defines = {}, include = [], types = true, ...options } = /** @type {any} */ (checkObject('spirv2wgsl', given));
  spellDefines(defines);
  if (![include].flat().every((folder) => typeof folder === 'string')) throw new TypeError('include: expected the paths of folders');
  if (typeof types !== 'boolean') throw new TypeError('types: expected true or false');
  const idle = ['emit', 'splitStages', 'dumpAfter', 'listPasses'].find((key) => options[key]);
  if (idle) throw new TypeError(`option ${idle} does not apply to the plugin`);
  return { defines, include: [include].flat(), types, options: { ...options, emit: ['wgsl', 'reflection', 'source-map'] } };
}

/** @type {Map<boolean, Promise<any>>} */
const translators = new Map();

/**
 * @param {boolean} readsGlsl Only then is glslang loaded.
 * @returns {Promise<import('../glsl/index.js').Translator>}
 */
export function loadTranslator(readsGlsl) {
  const translator = translators.get(readsGlsl)
    ?? (readsGlsl ? import('../glsl/node.js') : import('../node.js')).then(({ createTranslator }) => createTranslator());
  translators.set(readsGlsl, translator);
  return translator;
}
