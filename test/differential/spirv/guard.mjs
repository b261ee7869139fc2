// Rewrites a module so that what Vulkan leaves undefined gets the result that WGSL gives it: indices and texel
// coordinates are clamped, a zero divisor becomes one, and variables start as zero. A defined result is unchanged, so
// a value that differs between the original and the guarded module is undefined, even where two drivers happen to
// agree on it. Loops are bounded too, to find the inputs on which the original would not end.
import { nameOf } from './module.mjs';

// Well below the 65,535 iterations after which lavapipe leaves a loop by itself.
const LOOP_BUDGET = 20_000;

class Guard {
  constructor(module, types, runtimeLength) {
    Object.assign(this, { module, types, runtimeLength });
  }

  one({ id, count, element }) {
    const scalar = this.module.constant(element?.id ?? id, 1);
    return element ? this.module.emit('OpCompositeConstruct', id, ...Array(count).fill(scalar)) : scalar;
  }

  below(value, limit) {
    const { module } = this, type = this.types.of(value);
    if (type.bits !== 32) return value;
    const inRange = module.emit('OpULessThan', module.numericType('bool', type.count), value, limit);
    return module.emit('OpSelect', type.id, inRange, value, module.emit('OpISub', type.id, limit, this.one(type)));
  }

  accessChain(operands) {
    let type = this.types.of(operands[0]);
    for (let at = 1; at < operands.length; at++) {
      if (type.kind === 'struct') {
        type = type.members[this.types.constant(operands[at])].type;
        continue;
      }
      const isLiteral = this.module.definitions.get(operands[at]).op === 'OpConstant';
      if (!isLiteral || type.kind === 'runtime array') {
        operands[at] = this.below(operands[at], type.countId ?? this.module.unsigned(type.count ?? this.runtimeLength));
      }
      type = type.element;
    }
  }

  texelRead(operands) {
    const { module } = this;
    const [handle, coordinate, mask = 0] = operands;
    const { dimension, arrayed } = this.types.of(handle), type = this.types.of(coordinate);
    const count = { '1d': 1, '2d': 2, '3d': 3 }[dimension] + arrayed;
    const LEVEL = 2, SAMPLE = 0x40;
    if (type.count !== count || type.bits !== 32 || mask & ~(LEVEL | SAMPLE)) return;
    module.addCapability('ImageQuery');
    if (mask & LEVEL) operands[3] = this.below(operands[3], module.emit('OpImageQueryLevels', module.numericType('uint'), handle));
    if (mask & SAMPLE) operands[3] = this.below(operands[3], module.emit('OpImageQuerySamples', module.numericType('uint'), handle));
    const size = mask & LEVEL
      ? module.emit('OpImageQuerySizeLod', type.id, handle, operands[3])
      : module.emit('OpImageQuerySize', type.id, handle);
    operands[1] = this.below(coordinate, size);
  }

  division(operands) {
    const { module } = this, type = this.types.of(operands[1]);
    if (type.bits !== 32) return;
    const isZero = module.emit('OpIEqual', module.numericType('bool', type.count), operands[1], module.zero(type.id));
    operands[1] = module.emit('OpSelect', type.id, isZero, this.one(type), operands[1]);
  }
}

// Zero stands in for what was never written. A vertex shader's output block is cleared by its probe.
function zeroUndefinedValues(module, types) {
  const isPlain = ({ kind, element, members }) =>
    (members ? members.every(({ type }) => isPlain(type)) : kind === 'scalar' || (Boolean(element) && isPlain(element)));
  const zeroed = [];
  for (const instruction of [...module.globals, ...module.code]) {
    const { op, id, operands } = instruction;
    if (op === 'OpUndef' && isPlain(types.get(instruction.type))) {
      const isGlobal = module.globals.includes(instruction);
      Object.assign(instruction, isGlobal ? { op: 'OpConstantNull' } : { op: 'OpCopyObject', operands: [module.zero(instruction.type)] });
    }
    if (op !== 'OpVariable' || operands.length > 1 || !isPlain(types.of(id))) continue;
    const storage = nameOf('StorageClass', operands[0]);
    if (['Function', 'Private'].includes(storage) || (storage === 'Output' && types.of(id).kind !== 'struct')) zeroed.push(instruction);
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
  for (const { op, id, operands } of code.toReversed()) {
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
  const buffer = module.addWordBuffer(binding), zero = module.zero(word);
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
    module.code.push(instruction);
  }
  zeroUndefinedValues(module, types);
  boundLoops(module, entry, loopFlagBinding);
}
