// Spells the instructions of SPV_KHR_untyped_pointers as raw words, for an assembler that does not know them.

const OPCODES = {
  OpTypeUntypedPointerKHR: 4417,
  OpUntypedVariableKHR: 4418,
  OpUntypedAccessChainKHR: 4419,
  OpUntypedPtrAccessChainKHR: 4423,
  OpUntypedArrayLengthKHR: 4425,
};
const STORAGE_CLASSES = { Uniform: 2, Workgroup: 4, PushConstant: 9, StorageBuffer: 12 };

/** @param {string} source */
export const hasUntypedPointers = (source) => source.includes('UntypedPointersKHR');

/** @param {string} source */
export const withRawWords = (source) =>
  source
    .replace('OpCapability UntypedPointersKHR', 'OpCapability !4473')
    .replace(/^(%\w+) = (Op\w*Untyped\w+) (.*)$/gm, (_, result, name, rest) => {
      const words = rest.split(' ').map((word) => STORAGE_CLASSES[word] ?? word);
      words.splice(name.startsWith('OpType') ? 0 : 1, 0, result);
      // The assembler takes raw words for more operands of the instruction before, unless that one is complete.
      return `OpNoLine\n!${((words.length + 1) << 16) | OPCODES[name]} ${words.join(' ')}`;
    });
