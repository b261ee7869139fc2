// Finds the device addresses in a module's types.
import { nameOf } from './module.mjs';

/** @import { Module } from './module.mjs' */

/** @param {Module} module @param {number} type */
export function isDevicePointer(module, type) {
  const { op, operands } = module.definitions.get(type) ?? {};
  return op === 'OpTypePointer' && nameOf('StorageClass', operands[0]) === 'PhysicalStorageBuffer';
}

/**
 * The members of blocks that are declared as a 64-bit integer or two words, and that the code casts to pointers.
 * @param {Module} module
 * @returns {Map<string, number>} From `STRUCT.MEMBER` to the pointer's type.
 */
export function integerAddresses(module) {
  const found = new Map(),
    seen = new Set(),
    at = (id) => module.definitions.get(id);
  const isWide = ({ op, operands: [first, count] }) =>
    op === 'OpTypeVector' ? count === 2 && at(first).operands[0] === 32 : op === 'OpTypeInt' && first === 64;
  const trace = (id, pointer) => {
    if (seen.has(id)) return;
    seen.add(id);
    const { op, operands } = at(id);
    if (/^Op(Load|CopyObject|Bitcast|IAdd)$/.test(op)) trace(operands[0], pointer);
    if (op === 'OpPhi') for (let index = 0; index < operands.length; index += 2) trace(operands[index], pointer);
    if (op === 'OpVariable')
      for (const store of module.code)
        if (store.op === 'OpStore' && store.operands[0] === id) trace(store.operands[1], pointer);
    if (op !== 'OpAccessChain' || operands.length !== 2) return;
    const block = at(at(at(operands[0]).type).operands[1]),
      [member] = at(operands[1]).operands;
    if (block.op === 'OpTypeStruct' && isWide(at(block.operands[member]))) found.set(`${block.id}.${member}`, pointer);
  };
  for (const { op, type, operands } of module.code)
    if (/^Op(ConvertUToPtr|Bitcast)$/.test(op) && isDevicePointer(module, type)) trace(operands[0], type);
  return found;
}
