// Writes JavaScript values as the bytes of a layout, and reads them back.
/** @import { Member, Type } from './types.js' */
import { describeValue, listNames } from './errors.js';
import { checkScalar, SCALARS } from './numbers.js';

/** @param {any} value @returns {value is ArrayLike<any>} */
const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);

/** Of a scalar, vector or matrix. @param {Type} type */
const countOf = ({ rows = 1, columns = 1 }) => rows * columns;

/**
 * Where a number is, by its index when counted column by column.
 * @param {Type} type
 * @param {number} index
 */
function offsetOf({ scalar = 'f32', rows = 1, matrixStride = 0, matrixOrder }, index) {
  const row = index % rows, column = Math.floor(index / rows), { size } = SCALARS[scalar];
  return matrixOrder === 'row-major' ? row * matrixStride + column * size : column * matrixStride + row * size;
}

/** @param {Type} type @param {any} value @param {string} path @returns {ArrayLike<unknown>} */
function listNumbers(type, value, path) {
  const { rows = 1, columns = 1 } = type;
  if (countOf(type) === 1) return [value];
  if (columns > 1 && Array.isArray(value) && value.length === columns && value.every((column) => isList(column) && column.length === rows)) {
    return value.flatMap((column) => Array.from(column));
  }
  if (isList(value) && value.length === countOf(type)) return value;
  const expected = `${countOf(type)} numbers${columns > 1 ? `, or ${columns} columns of ${rows}` : ''}`;
  throw new TypeError(`${path} is ${type.type} and takes ${expected}, not ${describeValue(isList(value) ? Array.from(value) : value)}`);
}

/**
 * A typed array may hold the numbers of many vectors or matrices, end to end.
 * @param {Type} type
 * @param {any} value
 * @param {string} path
 * @returns {ArrayLike<unknown>}
 */
function listElements({ type, element, arrayLength }, value, path) {
  if (!isList(value)) throw new TypeError(`${path} is ${type} and takes an array, not ${describeValue(value)}`);
  const count = element?.scalar && ArrayBuffer.isView(value) ? countOf(element) : 1;
  const flat = /** @type {Float32Array} */ (value);
  const items = count === 1 ? value
    : Array.from({ length: Math.ceil(flat.length / count) }, (_, index) => flat.subarray(index * count, (index + 1) * count));
  if (arrayLength && items.length > arrayLength) throw new RangeError(`${path} is ${type}, which cannot hold ${items.length} elements`);
  return items;
}

/** Getters count, but not methods such as `constructor`. @param {any} value @param {Member} member */
const keyIn = (value, { keys }) => keys.find((key) => value[key] !== undefined && typeof value[key] !== 'function');

/** @param {Member[]} members @param {any} value @param {string} path */
function checkMembers(members, value, path) {
  if (typeof value !== 'object' || !value || isList(value)) throw new TypeError(`${path} takes an object, not ${describeValue(value)}`);
  const stray = Object.keys(value).find((key) => !members.some(({ keys }) => keys.includes(key)));
  if (stray !== undefined) throw new TypeError(`${path} has no member ${stray}; it has: ${listNames(members.map(({ keys }) => keys[0]))}`);
  for (const member of members) {
    const isGiven = keyIn(value, member), rival = member.rivals.find((other) => keyIn(value, other));
    if (!isGiven && !rival) throw new TypeError(`${path}.${member.keys[0]} has no value`);
    if (isGiven && rival) {
      throw new TypeError(`${path}: ${member.keys[0]} and ${rival.keys[0]} of another block share bytes; give one, or pack one block by its name`);
    }
  }
}

/**
 * @param {DataView} view
 * @param {number} offset
 * @param {Type} type
 * @param {any} value
 * @param {string} path For messages.
 */
export function writeValue(view, offset, type, value, path) {
  const { members, element, scalar = '', arrayLength = 0, arrayStride = 0 } = type;
  if (members) {
    checkMembers(members, value, path);
    for (const member of members) {
      const key = keyIn(value, member);
      if (key) writeValue(view, offset + member.offset, member, value[key], `${path}.${key}`);
    }
  } else if (element) {
    const items = listElements(type, value, path);
    if (items.length < arrayLength) new Uint8Array(view.buffer, view.byteOffset + offset, type.size).fill(0);
    for (let index = 0; index < items.length; index++) writeValue(view, offset + index * arrayStride, element, items[index], `${path}[${index}]`);
  } else {
    const numbers = listNumbers(type, value, path);
    for (let index = 0; index < numbers.length; index++) {
      SCALARS[scalar].set(view, offset + offsetOf(type, index), checkScalar(scalar, numbers[index], path));
    }
  }
}

/**
 * With as many elements of a runtime-sized array as the value has.
 * @param {Type} type
 * @param {any} value
 * @param {string} path
 * @returns {number}
 */
export function sizeOf(type, value, path) {
  if (type.arrayLength === 0) return listElements(type, value, path).length * (type.arrayStride ?? 0);
  if (!type.members) return type.size;
  checkMembers(type.members, value, path);
  return Math.max(type.size, ...type.members.map((member) => {
    const key = keyIn(value, member);
    return key ? member.offset + sizeOf(member, value[key], `${path}.${key}`) : 0;
  }));
}

/** @param {DataView} view @param {number} offset @param {Type} type @returns {unknown} */
export function readValue(view, offset, type) {
  const { members, element, scalar = '', rows = 1, columns = 1, arrayLength, arrayStride = 0 } = type;
  if (members) return Object.fromEntries(members.map((member) => [member.keys[0], readValue(view, offset + member.offset, member)]));
  if (element) {
    const length = arrayLength || Math.floor((view.byteLength - offset) / arrayStride);
    return Array.from({ length }, (_, index) => readValue(view, offset + index * arrayStride, element));
  }
  const numbers = Array.from({ length: rows * columns }, (_, index) => SCALARS[scalar].get(view, offset + offsetOf(type, index)));
  if (columns > 1) return Array.from({ length: columns }, (_, column) => numbers.slice(column * rows, (column + 1) * rows));
  return rows > 1 ? numbers : numbers[0];
}
