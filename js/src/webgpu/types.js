// Resolves the reflection's layouts into trees, and finds those of a struct, a buffer or the push constants.
/** @import { BindGroupEntry, Layout, Reflection } from '../reflection.js' */
import { listNames } from './errors.js';
import { oncePer } from './resources.js';
import { allEntries, sourceName } from './shaders.js';

/**
 * @typedef {Omit<Layout, 'element'> & { element?: Type, members?: Member[] }} Type
 * @typedef {Type & { name: string, offset: number, keys: string[], rivals: Member[] }} Member
 *   `keys` are the names that it goes by. `rivals` are members of other blocks on some of the same bytes.
 */

/**
 * A word that WGSL reserves gains a suffix. Renames do not name their struct, and under --minify lead to unrelated names.
 * @param {Reflection} reflection
 * @param {string} name
 * @param {{ name: string }[]} siblings
 */
export function keysOf({ renames }, name, siblings) {
  const original = renames.find(({ kind, from, to }) => kind === 'member' && to === name && to.includes(from))?.from;
  return original && !siblings.some((sibling) => sibling.name === original) ? [original, name] : [name];
}

/** @type {(reflection: Reflection) => (struct: Reflection['structs'][number]) => Member[]} */
const membersOf = oncePer((reflection) => oncePer(({ members }) => members.map((member) => ({
  ...resolve(reflection, member), name: member.name, offset: member.offset, keys: keysOf(reflection, member.name, members), rivals: [],
}))));

/** @param {Reflection} reflection @param {Layout} layout @returns {Type} */
function resolve(reflection, layout) {
  const struct = reflection.structs.find(({ name }) => name === layout.struct);
  return { ...layout, element: layout.element && resolve(reflection, layout.element), members: struct && membersOf(reflection)(struct) };
}

/** @param {Reflection} reflection @param {Reflection['structs'][number]} struct */
const resolveStruct = (reflection, { name, size }) => resolve(reflection, { type: name, struct: name, size });

/** @param {Member} member */
const endOf = ({ offset, size, arrayLength }) => (arrayLength === 0 ? Infinity : offset + size);

/** Stages spell one struct with different names. @param {Type} type @returns {unknown[]} */
const shapeOf = ({ scalar, rows, columns, matrixStride, matrixOrder, arrayLength, arrayStride, element, members }) => [
  scalar, rows, columns, matrixStride, matrixOrder, arrayLength, arrayStride, element && shapeOf(element),
  members?.map((member) => [member.keys[0], member.offset, shapeOf(member)]),
];

/**
 * One struct with the members of all the blocks that lie on the same bytes.
 * @param {Type[]} blocks
 * @returns {Type | undefined}
 */
export function uniteBlocks(blocks) {
  if (blocks.length < 2 || !blocks[0].members) return blocks[0];
  const distinct = new Map(blocks.flatMap(({ members = [] }) => members).map((member) =>
    [JSON.stringify([member.keys[0], member.offset, shapeOf(member)]), { ...member }]));
  const members = [...distinct.values()];
  for (const member of members) {
    member.rivals = members.filter((other) => other !== member && other.offset < endOf(member) && member.offset < endOf(other));
  }
  return { type: [...new Set(blocks.map(({ type }) => type))].join('+'), size: Math.max(...blocks.map(({ size }) => size)), members };
}

/** @param {Reflection} reflection @param {BindGroupEntry} entry */
export const blocksOf = (reflection, { contents, aliases = [] }) =>
  (contents ? [{ contents }, ...aliases] : []).map((block) => resolve(reflection, block.contents));

/**
 * Immediates have no entry. Their blocks are the structs that neither a buffer nor another struct accounts for.
 * @param {Reflection} reflection
 */
export function immediateBlocks(reflection) {
  if (!reflection.immediateSize) return [];
  /** @param {Layout} layout @returns {string | undefined} */
  const structIn = (layout) => (layout.element ? structIn(layout.element) : layout.struct);
  const inBuffers = allEntries(reflection).flatMap((entry) => blocksOf(reflection, entry));
  const accounted = new Set([...inBuffers, ...reflection.structs.flatMap(({ members }) => members)].map(structIn));
  return reflection.structs.filter(({ name }) => !accounted.has(name)).map((struct) => resolveStruct(reflection, struct));
}

/** @param {Reflection[]} reflections @param {string} name In the source, or as in `structs`. */
export function findStruct(reflections, name) {
  const all = reflections.flatMap((reflection) => reflection.structs.map((struct) => ({ reflection, struct })));
  const found = all.find(({ struct }) => struct.name === name)
    ?? all.find(({ reflection, struct }) => struct.name.includes(name) && sourceName(reflection, 'struct', struct.name) === name);
  if (!found) throw new TypeError(`no struct is named ${name}; the shader's buffers have: ${listNames(all.map(({ struct }) => struct.name))}`);
  return resolveStruct(found.reflection, found.struct);
}
