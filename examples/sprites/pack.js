// Lays out JavaScript values as the bytes that a shader expects, from the reflection's offsets and strides.
/** @import { Layout, Reflection } from 'spirv2wgsl' */

const SETTERS = /** @type {const} */ ({ f32: 'setFloat32', i32: 'setInt32', u32: 'setUint32' });

/**
 * @param {DataView} view
 * @param {number} offset
 * @param {Layout} layout
 * @param {any} value
 */
function writeNumbers(view, offset, { type, scalar, rows = 1, columns = 1, matrixStride = 0, matrixOrder }, value) {
  if (scalar !== 'f32' && scalar !== 'i32' && scalar !== 'u32') throw new Error(`${type} is not made of 32-bit numbers`);
  const numbers = [value].flat(2);
  if (numbers.length !== rows * columns) throw new Error(`${type} takes ${rows * columns} numbers, not ${numbers.length}`);
  const [rowStride, columnStride] = matrixOrder === 'row-major' ? [matrixStride, 4] : [4, matrixStride];
  numbers.forEach((number, index) =>
    view[SETTERS[scalar]](offset + (index % rows) * rowStride + Math.floor(index / rows) * columnStride, number, true));
}

/**
 * @param {Reflection} reflection
 * @param {DataView} view
 * @param {number} offset
 * @param {Layout} layout
 * @param {any} value An object for a struct, an array for an array or vector, an array of columns for a matrix.
 */
export function pack(reflection, view, offset, layout, value) {
  const { element, arrayStride = 0 } = layout;
  const struct = reflection.structs.find(({ name }) => name === layout.struct);
  if (struct) {
    for (const member of struct.members) {
      if (!(member.name in value)) throw new Error(`${struct.name}.${member.name} has no value`);
      pack(reflection, view, offset + member.offset, member, value[member.name]);
    }
  } else if (element) {
    if (value.length > (layout.arrayLength || Infinity)) throw new Error(`${value.length} values do not fit ${layout.type}`);
    for (const [index, item] of value.entries()) pack(reflection, view, offset + index * arrayStride, element, item);
  } else {
    writeNumbers(view, offset, layout, value);
  }
}
