// What an entry point reads and writes, taken from the SPIR-V so that a wrong reflection cannot hide a fault.
import { NotJudged } from '../lib/verdicts.mjs';
import { decodeString, nameOf } from './module.mjs';

const STAGES = { Vertex: 'vertex', Fragment: 'fragment', GLCompute: 'compute' };

export function entryPoints(module) {
  return module.preamble
    .filter(({ op }) => op === 'OpEntryPoint')
    .map(({ operands: [model, functionId, ...rest] }) => {
      const { text, wordCount } = decodeString(rest);
      return {
        name: text,
        stage: STAGES[nameOf('ExecutionModel', model)],
        functionId,
        variables: rest.slice(wordCount),
      };
    });
}

function reachableCode(module, functionId) {
  const bodies = new Map();
  let body;
  for (const instruction of module.code) {
    if (instruction.op === 'OpFunction') bodies.set(instruction.id, (body = []));
    body.push(instruction);
  }
  const reached = new Set([functionId]);
  for (const id of reached) {
    for (const { op, operands } of bodies.get(id)) if (op === 'OpFunctionCall') reached.add(operands[0]);
  }
  return [...reached].flatMap((id) => bodies.get(id));
}

// Other instructions have literal operands, which could be mistaken for the id of a variable.
function pointerOperands({ op, operands }) {
  if (/^Op(Load|Store|ArrayLength|ImageTexelPointer|Atomic.*)$/.test(op)) return operands.slice(0, 1);
  if (op === 'OpCopyMemory') return operands.slice(0, 2);
  if (op === 'OpExtInst') return operands.slice(2);
  return /AccessChain|^Op(FunctionCall|CopyObject|Select|Phi|ReturnValue)$/.test(op) ? operands : [];
}

function descriptorType(type, storage, decorations) {
  if (type.kind === 'struct')
    return storage === 'StorageBuffer' || decorations.BufferBlock ? 'storage buffer' : 'uniform buffer';
  if (type.kind === 'sampler') return 'sampler';
  if (type.kind !== 'image') throw new NotJudged('a resource that WebGPU lacks');
  if (type.dimension === 'subpass') return 'input attachment';
  if (type.dimension === 'buffer') return type.storage ? 'storage texel buffer' : 'uniform texel buffer';
  if (type.storage) return 'storage image';
  return type.combined ? 'combined image sampler' : 'sampled image';
}

// Variables that share a slot share one descriptor: DXC splits a combined image sampler in two this way.
function mergeDescriptors(first, second) {
  if (first.descriptor === second.descriptor) return first;
  if (![first, second].every(({ descriptor }) => /sampled|sampler/.test(descriptor))) {
    throw new NotJudged('resources of different kinds share a binding');
  }
  return { ...(first.type.kind === 'image' ? first : second), descriptor: 'combined image sampler' };
}

function findDescriptors(types, variables) {
  const slots = new Map();
  for (const { id, storage } of variables) {
    const {
      DescriptorSet: set = 0,
      Binding: binding = 0,
      InputAttachmentIndex: attachmentIndex,
    } = types.decorations(id);
    const outer = types.of(id);
    const type = outer.element ?? outer;
    const count = outer.element ? outer.count : 1;
    const descriptor = descriptorType(type, storage, types.decorations(type.id));
    const found = { set, binding, count, type, descriptor, attachmentIndex };
    const key = `${set}:${binding}`;
    slots.set(key, slots.has(key) ? mergeDescriptors(slots.get(key), found) : found);
  }
  return [...slots.values()].sort((a, b) => a.set - b.set || a.binding - b.binding);
}

// Flattens a stage variable into scalars and vectors, each with its location or builtin and its index path.
function flatten(type, decorations, path, cursor, leaves) {
  cursor.location = decorations.Location ?? cursor.location;
  if (decorations.BuiltIn !== undefined) {
    leaves.push({ builtin: nameOf('BuiltIn', decorations.BuiltIn), type, path });
  } else if (type.kind === 'struct') {
    type.members.forEach((member, index) => flatten(member.type, member.decorations, [...path, index], cursor, leaves));
  } else if (type.scalar) {
    if (type.bits !== 32) throw new NotJudged('a stage input or output that is not 32 bits wide');
    leaves.push({
      location: cursor.location++,
      component: decorations.Component ?? 0,
      blendSource: decorations.Index,
      type,
      path,
    });
  } else {
    const inherited = { Component: decorations.Component };
    for (let index = 0; index < type.count; index++) flatten(type.element, inherited, [...path, index], cursor, leaves);
  }
  return leaves;
}

function workgroupSize(module, types, functionId) {
  for (const { id } of module.globals) {
    if (nameOf('BuiltIn', types.decorations(id).BuiltIn) === 'WorkgroupSize') return types.constant(id);
  }
  for (const {
    op,
    operands: [target, mode, ...size],
  } of module.preamble) {
    if (!/^OpExecutionMode/.test(op) || target !== functionId) continue;
    if (nameOf('ExecutionMode', mode) === 'LocalSize') return size;
    if (nameOf('ExecutionMode', mode) === 'LocalSizeId') return size.map((id) => types.constant(id));
  }
  return undefined;
}

export function specializationConstants(module, types) {
  return module.globals
    .filter(({ id }) => types.decorations(id).SpecId !== undefined)
    .map(({ id }) => ({ id: types.decorations(id).SpecId, type: types.of(id), word: types.constant(id) }));
}

export function interfaceOf(module, types, entry) {
  const code = reachableCode(module, entry.functionId);
  const used = new Set(code.flatMap(pointerOperands));
  const variables = module.globals
    .filter(({ op }) => op === 'OpVariable')
    .map(({ id, operands }) => ({ id, storage: nameOf('StorageClass', operands[0]) }));
  const usedIn = (pattern) => variables.filter(({ id, storage }) => used.has(id) && pattern.test(storage));
  const stageLeaves = (wanted) =>
    variables
      .filter(({ id, storage }) => storage === wanted && entry.variables.includes(id))
      .flatMap(({ id }) =>
        flatten(types.of(id), types.decorations(id), [], {}, []).map((leaf) => ({ ...leaf, variable: id })),
      );
  const [push] = usedIn(/^PushConstant$/);
  return {
    descriptors: findDescriptors(types, usedIn(/^(Uniform|UniformConstant|StorageBuffer)$/)),
    pushType: push && types.of(push.id),
    inputs: stageLeaves('Input'),
    outputs: stageLeaves('Output'),
    workgroupSize: workgroupSize(module, types, entry.functionId),
    usesAtomics: code.some(({ op }) => /^OpAtomic/.test(op)),
  };
}
