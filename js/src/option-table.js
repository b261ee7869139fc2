// Options, by way of the library's table: it alone knows their names and parses their values.
/** @import { OptionInfo, Options } from './index.js' */
/** @import { Scope } from './memory.js' */
/** @import { Library } from './spirv2wgsl.js' */
import { enumerate, readString, readStruct } from './memory.js';

const DEFAULT_EMIT = ['wgsl', 'reflection'];

/** @param {string} name */
export const camelCase = (name) => name.replace(/-(.)/g, (_, letter) => letter.toUpperCase());

/** @param {Library} library @returns {OptionInfo[]} */
export function readOptionTable(library) {
  return enumerate(library._spirv2wgsl_option_at).map((pointer) => {
    const { name, argument, help, choices } =
      readStruct(library, pointer, { name: 'string', argument: 'string', help: 'string', choices: 'string' });
    return { key: camelCase(name), name, help, ...(argument && { argument }), ...(choices && { choices: choices.split(' ') }) };
  });
}

/**
 * The values to set, one for each time that the option would be on a command line.
 * @param {OptionInfo} option
 * @param {unknown} value
 * @returns {string[]}
 */
function spell({ key, argument }, value) {
  if (!argument) {
    if (typeof value !== 'boolean') throw new TypeError(`option ${key}: expected true or false`);
    return [String(value)];
  }
  const values = [value].flat();
  if (!values.every((text) => typeof text === 'string')) throw new TypeError(`option ${key}: expected a string or an array of strings`);
  if (values.some((text) => text.includes('\0'))) throw new TypeError(`option ${key}: a value holds a NUL character`);
  // A second `emit` would replace the first.
  return key === 'emit' && values.length ? [values.join(',')] : values;
}

/**
 * Returns a spirv2wgsl_options that `scope` owns.
 * @param {Scope} scope
 * @param {readonly OptionInfo[]} table
 * @param {Options[]} layers Set in this order.
 */
export function createOptions(scope, table, ...layers) {
  if (layers.some((options) => typeof options !== 'object' || !options)) throw new TypeError('expected the options in an object');
  const { library } = scope;
  const handle = scope.own(library._spirv2wgsl_options_create(), library._spirv2wgsl_options_free);
  for (const [key, value] of layers.flatMap((options) => Object.entries({ ...options, emit: options.emit ?? DEFAULT_EMIT }))) {
    const option = table.find((row) => row.key === key);
    if (!option) throw new TypeError(`there is no option ${key}; the options are ${table.map((row) => row.key).join(', ')}`);
    for (const text of value === undefined ? [] : spell(option, value)) {
      const complaint = library._spirv2wgsl_options_set(handle, scope.copyString(option.name), scope.copyString(text));
      if (complaint) throw new TypeError(`option ${key}: "${text}": ${readString(library, complaint)}`);
    }
  }
  return handle;
}
