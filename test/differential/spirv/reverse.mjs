// Numbers the invocations of a dispatch backwards. Software drivers run them in one order, and so agree on the
// outcome of a race; with the order reversed, a value that depends on it changes, and no other does.
import { nameOf } from './module.mjs';

// For each variable that numbers invocations, how many values each of its components takes.
function numberingVariables(module, types, workgroupSize, groups) {
  const counts = {
    LocalInvocationId: workgroupSize,
    LocalInvocationIndex: [workgroupSize[0] * workgroupSize[1] * workgroupSize[2]],
    WorkgroupId: groups,
    GlobalInvocationId: groups.map((count, axis) => count * workgroupSize[axis]),
  };
  return new Map(
    module.globals
      .map(({ id }) => [id, counts[nameOf('BuiltIn', types.decorations(id).BuiltIn)]])
      .filter(([, count]) => count),
  );
}

export function reverseInvocations(module, types, workgroupSize, groups) {
  // Subgroups are made of the true numbers.
  if (module.capabilities.some(({ operands }) => /group/i.test(nameOf('Capability', operands[0])))) return;
  const pointers = numberingVariables(module, types, workgroupSize, groups);
  for (const { op, id, operands } of module.code) {
    const counts = pointers.get(operands[0]);
    if (counts && /AccessChain$/.test(op))
      pointers.set(id, operands.length > 1 ? [counts[types.constant(operands[1])]] : counts);
    // Reversing only some of the reads would change the program.
    if (/^Op(FunctionCall|CopyObject|CopyMemory)$/.test(op) && operands.some((operand) => pointers.has(operand)))
      return;
  }
  if ([...pointers.values()].flat().includes(undefined)) return;
  for (const instruction of module.code.splice(0)) {
    const { op, type, operands } = instruction;
    if (op === 'OpLoad' && pointers.has(operands[0])) {
      const { element } = types.get(type);
      const parts = pointers.get(operands[0]).map((count) => module.constant(element?.id ?? type, count - 1));
      const last = element ? module.emit('OpCompositeConstruct', type, ...parts) : parts[0];
      Object.assign(instruction, { op: 'OpISub', operands: [last, module.emit('OpLoad', type, ...operands)] });
    }
    module.code.push(instruction);
  }
}
