// Gives each invocation a workgroup of its own. Both software drivers can read a value that was loaded in a loop as zero
// after it, and so agree on a wrong result. SwiftShader does so only when neighbouring invocations stay in the loop.
import { nameOf, valueOf } from './module.mjs';

const SEES_WORKGROUP = /^(Local|WorkgroupId|NumWorkgroups|Subgroup|NumSubgroups)/;

// Returns false, changing nothing, if the shader could tell.
export function isolateInvocations(module, types) {
  const builtinOf = (id) => nameOf('BuiltIn', types.decorations(id).BuiltIn) ?? '';
  const isShared = ({ op, operands }) => op === 'OpVariable' && operands[0] === valueOf('StorageClass', 'Workgroup');
  const sizes = module.preamble.filter(
    ({ op, operands }) => op === 'OpExecutionMode' && operands[1] === valueOf('ExecutionMode', 'LocalSize'),
  );
  if (!sizes.length || module.globals.some((global) => isShared(global) || SEES_WORKGROUP.test(builtinOf(global.id))))
    return false;
  if (module.code.some(({ op }) => /^Op(Group|ControlBarrier)/.test(op))) return false;
  for (const { operands } of sizes) operands.fill(1, 2);
  // Without its decoration, the WorkgroupSize constant keeps its value but no longer sets the size.
  module.annotations = module.annotations.filter(({ operands }) => builtinOf(operands[0]) !== 'WorkgroupSize');
  return true;
}
