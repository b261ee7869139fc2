// Rewrites a module so that what Vulkan leaves undefined gets another result than drivers give it: indices and texel
// coordinates are clamped, a zero divisor becomes one, variables start as zero, and so on. A defined result is
// unchanged, so a value that differs between the original and the guarded module is undefined, even where two drivers
// happen to agree on it. Loops are bounded too, to find the inputs on which the original would not end.
import { isDevicePointer } from './addresses.mjs';
import { decodeString, nameOf } from './module.mjs';

// Well below the 65,535 iterations after which lavapipe leaves a loop by itself.
const LOOP_BUDGET = 20_000;
const POW = 26; // of GLSL.std.450
// Image operands.
const [LEVEL, OFFSETS, SAMPLE] = [0x2, 0x18, 0x40];

class Guard {
  constructor(module, types, runtimeLength) {
    Object.assign(this, { module, types, runtimeLength });
  }

  splat({ id, count, element, bits }, word) {
    const scalar = this.module.constant(element?.id ?? id, ...(bits === 64 ? [word, 0] : [word]));
    return element ? this.module.emit('OpCompositeConstruct', id, ...Array(count).fill(scalar)) : scalar;
  }

  test(op, left, right) {
    return this.module.emit(op, this.module.numericType('bool', this.types.of(left).count), left, right);
  }

  below(value, limit) {
    const { module } = this,
      type = this.types.of(value);
    if (type.bits !== 32) return value;
    const inRange = this.test('OpULessThan', value, limit);
    return module.emit('OpSelect', type.id, inRange, value, module.emit('OpISub', type.id, limit, this.splat(type, 1)));
  }

  accessChain(operands) {
    let type = this.types.of(operands[0]);
    const isInHeap = isDevicePointer(this.module, this.module.definitions.get(operands[0]).type);
    for (let at = 1; at < operands.length; at++) {
      if (type.kind === 'struct') {
        type = type.members[this.types.constant(operands[at])].type;
        continue;
      }
      const isLiteral = this.module.definitions.get(operands[at]).op === 'OpConstant';
      if (type.kind === 'runtime array' ? !isInHeap : !isLiteral) {
        operands[at] = this.below(operands[at], type.countId ?? this.module.unsigned(type.count ?? this.runtimeLength));
      }
      type = type.element;
    }
  }

  texelRead(operands) {
    const { module } = this;
    const [handle, coordinate, mask = 0] = operands;
    const { dimension, arrayed } = this.types.of(handle),
      type = this.types.of(coordinate);
    const count = { '1d': 1, '2d': 2, '3d': 3 }[dimension] + arrayed;
    if (type.count !== count || type.bits !== 32 || mask & ~(LEVEL | OFFSETS | SAMPLE)) return;
    if (mask & OFFSETS) {
      const [offset] = operands.splice(mask & LEVEL ? 4 : 3, 1),
        { scalar } = this.types.of(offset);
      const noLayer = module.zero(module.numericType(scalar));
      const whole = arrayed
        ? module.emit('OpCompositeConstruct', module.numericType(scalar, count), offset, noLayer)
        : offset;
      operands.splice(1, 2, module.emit('OpIAdd', type.id, coordinate, whole), mask & ~OFFSETS);
    }
    module.addCapability('ImageQuery');
    if (mask & LEVEL)
      operands[3] = this.below(operands[3], module.emit('OpImageQueryLevels', module.numericType('uint'), handle));
    if (mask & SAMPLE)
      operands[3] = this.below(operands[3], module.emit('OpImageQuerySamples', module.numericType('uint'), handle));
    const size =
      mask & LEVEL
        ? module.emit('OpImageQuerySizeLod', type.id, handle, operands[3])
        : module.emit('OpImageQuerySize', type.id, handle);
    operands[1] = this.below(operands[1], size);
  }

  division(operands) {
    const { module } = this,
      type = this.types.of(operands[1]);
    const isZero = this.test('OpIEqual', operands[1], module.zero(type.id));
    operands[1] = module.emit('OpSelect', type.id, isZero, this.splat(type, 1), operands[1]);
  }

  toUnsigned(operands) {
    const type = this.types.of(operands[0]),
      zero = this.module.zero(type.id);
    operands[0] = this.module.emit(
      'OpSelect',
      type.id,
      this.test('OpFOrdLessThan', operands[0], zero),
      zero,
      operands[0],
    );
  }

  // SwiftShader takes the base's magnitude, and lavapipe gives NaN.
  power(instruction) {
    const { module } = this,
      { op, type, operands } = instruction,
      [set, number, base] = operands;
    const isGlsl = decodeString(module.definitions.get(set).operands).text === 'GLSL.std.450';
    if (!isGlsl || number !== POW || this.types.get(type).bits !== 32) return;
    const isNegative = this.test('OpFOrdLessThan', base, module.zero(type));
    const notANumber = this.splat(this.types.get(type), 0x7fc00000);
    Object.assign(instruction, {
      op: 'OpSelect',
      operands: [isNegative, notANumber, module.emit(op, type, ...operands)],
    });
  }

  // Drivers agree on shifts and bit fields that are out of range, so the guard inverts the result.
  invertIf(instruction, isUndefined) {
    const { op, type, operands } = instruction,
      result = this.module.emit(op, type, ...operands);
    Object.assign(instruction, {
      op: 'OpSelect',
      operands: [isUndefined, this.module.emit('OpNot', type, result), result],
    });
  }

  shift(instruction) {
    const [, count] = instruction.operands,
      { bits } = this.types.get(instruction.type);
    this.invertIf(instruction, this.test('OpUGreaterThanEqual', count, this.splat(this.types.of(count), bits)));
  }

  bitField(instruction) {
    const { module } = this,
      [offset, length] = instruction.operands.slice(-2),
      { bits, count } = this.types.get(instruction.type);
    const type = this.types.of(offset);
    if (type.bits !== this.types.of(length).bits) return;
    const tooLong = this.test('OpUGreaterThan', module.emit('OpIAdd', type.id, offset, length), this.splat(type, bits));
    const each =
      count > 1
        ? module.emit('OpCompositeConstruct', module.numericType('bool', count), ...Array(count).fill(tooLong))
        : tooLong;
    this.invertIf(instruction, each);
  }
}

// Zero stands in for what was never written. A vertex shader's output block is cleared by its probe.
function zeroUndefinedValues(module, types) {
  const isPlain = ({ kind, element, members }) =>
    members ? members.every(({ type }) => isPlain(type)) : kind === 'scalar' || (Boolean(element) && isPlain(element));
  const zeroed = [];
  for (const instruction of [...module.globals, ...module.code]) {
    const { op, id, operands } = instruction;
    if (op === 'OpUndef' && isPlain(types.get(instruction.type))) {
      const isGlobal = module.globals.includes(instruction);
      Object.assign(
        instruction,
        isGlobal ? { op: 'OpConstantNull' } : { op: 'OpCopyObject', operands: [module.zero(instruction.type)] },
      );
    }
    if (op !== 'OpVariable' || operands.length > 1 || !isPlain(types.of(id))) continue;
    const storage = nameOf('StorageClass', operands[0]);
    if (['Function', 'Private'].includes(storage) || (storage === 'Output' && types.of(id).kind !== 'struct'))
      zeroed.push(instruction);
  }
  for (const variable of zeroed) {
    variable.operands.push(module.zero(types.of(variable.id).id));
    // An initializer must be declared before its variable.
    const index = module.globals.indexOf(variable);
    if (index >= 0) module.globals.push(...module.globals.splice(index, 1));
  }
}

// The merge blocks of loops, and the blocks that lead straight to one.
function exitBlocks({ code }) {
  const exits = new Set(code.filter(({ op }) => op === 'OpLoopMerge').map(({ operands }) => operands[0]));
  let target;
  for (const { op, id, operands } of [...code].reverse()) {
    if (op === 'OpBranch') [target] = operands;
    if (op !== 'OpLabel') continue;
    if (exits.has(target)) exits.add(id);
    target = undefined;
  }
  return exits;
}

// Makes every loop exit once an invocation has used up its budget, and then sets word 1 of the buffer at `binding`.
function boundLoops(module, entry, binding) {
  const exits = exitBlocks(module);
  if (!exits.size) return;
  const [word, bool] = [module.numericType('uint'), module.numericType('bool')];
  const buffer = module.addWordBuffer(binding),
    zero = module.zero(word);
  const counter = module.variable('Private', word, {});
  module.definitions.get(counter).operands.push(zero);
  for (const variable of [buffer.id, counter]) module.addToInterface(entry.functionId, variable);
  for (const instruction of module.code.splice(0)) {
    const { op, operands } = instruction;
    if (op === 'OpBranchConditional' && (exits.has(operands[1]) || exits.has(operands[2]))) {
      const merge = module.code.splice(/Merge$/.test(module.code.at(-1).op) ? -1 : Infinity); // must stay next to the branch
      const count = module.emit('OpIAdd', word, module.emit('OpLoad', word, counter), module.unsigned(1));
      module.emit('OpStore', undefined, counter, count);
      const isSpent = module.emit('OpUGreaterThan', bool, count, module.unsigned(LOOP_BUDGET));
      buffer.store(module.emit('OpSelect', word, isSpent, module.unsigned(1), zero), module.unsigned(1));
      operands[0] = exits.has(operands[1])
        ? module.emit('OpLogicalOr', bool, operands[0], isSpent)
        : module.emit('OpLogicalAnd', bool, operands[0], module.emit('OpLogicalNot', bool, isSpent));
      module.code.push(...merge);
    }
    module.code.push(instruction);
  }
}

// `runtimeLength` is the number of elements that every runtime-sized array is given.
export function addGuards(module, types, entry, { runtimeLength, loopFlagBinding }) {
  const guard = new Guard(module, types, runtimeLength);
  for (const instruction of module.code.splice(0)) {
    const { op, operands } = instruction;
    if (/^Op(InBounds)?AccessChain$/.test(op)) guard.accessChain(operands);
    else if (/^OpImage(Read|Fetch)$/.test(op)) guard.texelRead(operands);
    else if (/^Op([SU]Div|[SU]Mod|SRem)$/.test(op)) guard.division(operands);
    else if (op === 'OpConvertFToU') guard.toUnsigned(operands);
    else if (op === 'OpExtInst') guard.power(instruction);
    else if (/^OpShift/.test(op)) guard.shift(instruction);
    else if (/^OpBitField/.test(op)) guard.bitField(instruction);
    module.code.push(instruction);
  }
  zeroUndefinedValues(module, types);
  boundLoops(module, entry, loopFlagBinding);
}
