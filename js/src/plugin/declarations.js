// Writes the TypeScript declarations of an import, with each struct in the shape that spirv2wgsl/webgpu packs.
/** @import { Layout, Reflection, Struct } from '../reflection.js' */
/** @import { Shader } from './index.js' */
/** @import { Problem } from './messages.js' */
import fs from 'node:fs';
import path from 'node:path';
import { keysOf } from '../webgpu/types.js';

const HEADER = '// Written by spirv2wgsl/plugin. Edits will be lost.';
// A name that starts with a capital is no keyword, and no other export.
const CAN_NAME_TYPE = /^(?!Structs$)\p{Lu}\p{ID_Continue}*$/u;

const quote = JSON.stringify;

/**
 * @param {Layout} layout
 * @param {string} table The type that holds the structs.
 * @returns {string}
 */
function typeOf({ struct, element, scalar = 'f32', rows = 1, columns = 1 }, table) {
  if (element) {
    const list = `readonly (${typeOf(element, table)})[]`;
    return element.scalar && !element.element ? `${list} | $.TypedArray<${typeOf({ ...element, rows: 1, columns: 1 }, table)}>` : list;
  }
  if (struct) return `${table}[${quote(struct)}]`;
  const number = /^[iu]64$/.test(scalar) ? 'bigint' : 'number';
  return columns > 1 ? '$.Matrix' : rows > 1 ? `$.Vector<${number}>` : number;
}

/** @param {string} name @param {string[]} lines */
const block = (name, lines) => [`${name} {`, ...lines.map((line) => `  ${line}`), '}'];

/** @param {Reflection} reflection @param {string} table */
function declareStructs(reflection, table) {
  return reflection.structs.flatMap(({ name, members }) => block(`${quote(name)}:`,
    members.map((member) => `${quote(keysOf(reflection, member.name, members)[0])}: ${typeOf(member, table)};`)));
}

/** @param {string} name @param {string} table */
const alias = (name, table) => (CAN_NAME_TYPE.test(name) ? [`export type ${name} = ${table}[${quote(name)}];`] : []);

/** @param {Shader} shader */
function declareShader({ reflection }) {
  return [
    ...block('export interface Structs', declareStructs(reflection, 'Structs')),
    ...reflection.structs.flatMap(({ name }) => alias(name, 'Structs')),
    ...['wgsl', 'reflection', 'sourceMap'].map((name) => `export const ${name}: $.Shader[${quote(name)}];`),
    'declare const value: $.Shader;',
  ];
}

/**
 * The names of the structs that mean one thing in every pipeline that has them.
 * @param {Struct[]} structs
 */
function unambiguousNames(structs) {
  const meanings = new Map(structs.map(({ name, members }) => [name, quote(members)]));
  const ambiguous = new Set(structs.filter(({ name, members }) => meanings.get(name) !== quote(members)).map(({ name }) => name));
  /** @param {Layout} layout @returns {string | undefined} */
  const structIn = (layout) => (layout.element ? structIn(layout.element) : layout.struct);
  // The loop also visits the names that it adds.
  for (const inner of ambiguous) {
    for (const { name, members } of structs) if (members.some((member) => structIn(member) === inner)) ambiguous.add(name);
  }
  return [...meanings.keys()].filter((name) => !ambiguous.has(name));
}

/** @param {Record<string, Shader>} pipelines */
function declareProject(pipelines) {
  const all = Object.entries(pipelines).map(([name, { reflection }]) => ({ key: quote(name), table: `Structs[${quote(name)}]`, reflection }));
  const tables = new Map(all.flatMap(({ table, reflection }) => reflection.structs.map(({ name }) => [name, table])));
  return [
    ...block('export interface Structs', all.flatMap(({ key, table, reflection }) => block(`${key}:`, declareStructs(reflection, table)))),
    ...unambiguousNames(all.flatMap(({ reflection }) => reflection.structs)).flatMap((name) => alias(name, tables.get(name) ?? '')),
    ...block('export const pipelines:', all.map(({ key }) => `${key}: $.Shader;`)),
    'declare const value: { pipelines: typeof pipelines };',
  ];
}

/**
 * Writes a.d.frag.ts for a.frag, where TypeScript looks under `allowArbitraryExtensions`.
 * @param {string} file
 * @param {Shader | { pipelines: Record<string, Shader> }} value
 * @returns {Problem[]} Why it was not written.
 */
export function saveDeclarations(file, value) {
  const { dir, name, ext } = path.parse(file);
  if (dir.split(path.sep).includes('node_modules')) return [];
  const target = path.join(dir, `${name}.d${ext}.ts`);
  const lines = 'pipelines' in value ? declareProject(value.pipelines) : declareShader(value);
  const text = [HEADER, "import type * as $ from 'spirv2wgsl/plugin';", '', ...lines, 'export default value;', ''].join('\n');
  try {
    // Git may have given the file other line endings.
    const old = fs.existsSync(target) ? fs.readFileSync(target, 'utf8').replaceAll('\r\n', '\n') : '';
    if (old && !old.includes(HEADER)) throw new Error('the plugin did not write this file');
    // Watchers need not hear of a file that stays the same.
    if (old !== text) fs.writeFileSync(target, text);
    return [];
  } catch (error) {
    return [{ severity: 'warning', message: `the types were not saved: ${/** @type {Error} */ (error).message}`, file: target }];
  }
}
