// Reads, edits and writes SPIR-V binaries, independently of the translator under test.
// An instruction is { op, type, id, operands }, with opcodes and enumerants under their specification names.
import fs from 'node:fs';
import { spirvGrammarFile } from '../lib/tools.mjs';

const MAGIC = 0x07230203;
const HEADER_WORDS = 5;

const grammar = JSON.parse(fs.readFileSync(spirvGrammarFile(), 'utf8'));
const byOpcode = new Map(),
  byName = new Map();
for (const { opname, opcode, operands = [] } of grammar.instructions) {
  const has = (kind) => operands.some((operand) => operand.kind === kind);
  const row = { op: opname, opcode, hasType: has('IdResultType'), hasId: has('IdResult') };
  byName.set(opname, row);
  if (!byOpcode.has(opcode)) byOpcode.set(opcode, row);
}
const enumerants = new Map(grammar.operand_kinds.map(({ kind, enumerants }) => [kind, enumerants]));

export const nameOf = (kind, value) => enumerants.get(kind).find((row) => row.value === value)?.enumerant;
export const valueOf = (kind, name) => enumerants.get(kind).find((row) => row.enumerant === name).value;

export function decodeString(words) {
  const bytes = Buffer.from(Uint32Array.from(words).buffer);
  const length = bytes.indexOf(0);
  return { text: bytes.toString('utf8', 0, length), wordCount: (length >> 2) + 1 };
}

export function encodeString(text) {
  const words = new Uint32Array((Buffer.byteLength(text) >> 2) + 1);
  Buffer.from(words.buffer).write(text);
  return [...words];
}

function decodeInstruction(words) {
  const opcode = words[0] & 0xffff;
  const { op = opcode, hasType, hasId } = byOpcode.get(opcode) ?? {};
  let at = 1;
  return {
    op,
    type: hasType ? words[at++] : undefined,
    id: hasId ? words[at++] : undefined,
    operands: [...words.subarray(at)],
  };
}

function encodeInstruction({ op, type, id, operands }) {
  const words = [type, id].filter((word) => word !== undefined).concat(operands);
  return [((words.length + 1) << 16) | (byName.get(op)?.opcode ?? op), ...words];
}

export class Module {
  version = 0x10000;
  bound = 1;
  // The sections that edits append to, in the order that the specification demands.
  capabilities = [];
  preamble = [];
  annotations = [];
  globals = [];
  code = [];
  definitions = new Map();

  static parse(bytes) {
    const copy = Buffer.from(Uint8Array.from(bytes).buffer);
    if (copy.length % 4 || copy.length < 4 * HEADER_WORDS) throw new RangeError('not a SPIR-V binary');
    if (copy.readUInt32BE(0) === MAGIC) copy.swap32();
    const words = new Uint32Array(copy.buffer);
    if (words[0] !== MAGIC) throw new RangeError('not a SPIR-V binary');
    const module = Object.assign(new Module(), { version: words[1], bound: words[3] });
    for (let at = HEADER_WORDS, end; at < words.length; at = end) {
      end = at + (words[at] >>> 16);
      if (end === at || end > words.length) throw new RangeError('an instruction is cut short');
      module.#place(decodeInstruction(words.subarray(at, end)));
    }
    return module;
  }

  #place(instruction) {
    const { op, id } = instruction;
    if (id !== undefined) this.definitions.set(id, instruction);
    if (this.code.length || op === 'OpFunction') this.code.push(instruction);
    else if (op === 'OpCapability') this.capabilities.push(instruction);
    else if (this.globals.length || /^Op(Type|Line)/.test(op)) this.globals.push(instruction);
    else (/Decorat/.test(op) ? this.annotations : this.preamble).push(instruction);
  }

  toBytes() {
    const instructions = [this.capabilities, this.preamble, this.annotations, this.globals, this.code].flat();
    const words = [MAGIC, this.version, 0, this.bound, 0].concat(instructions.flatMap(encodeInstruction));
    return new Uint8Array(Uint32Array.from(words).buffer);
  }

  // Appends an instruction to a section, and returns its result id if it has one.
  add(section, op, type, ...operands) {
    const instruction = { op, type, id: byName.get(op).hasId ? this.bound++ : undefined, operands };
    section.push(instruction);
    if (instruction.id) this.definitions.set(instruction.id, instruction);
    return instruction.id;
  }

  emit(op, type, ...operands) {
    return this.add(this.code, op, type, ...operands);
  }

  #intern(op, type, operands) {
    const same = (other) => other.op === op && other.type === type && other.operands.join() === operands.join();
    return this.globals.find(same)?.id ?? this.add(this.globals, op, type, ...operands);
  }

  type(op, ...operands) {
    return this.#intern(op, undefined, operands);
  }

  // The id of a 32-bit scalar or vector type; `kind` is 'float', 'sint', 'uint' or 'bool'.
  numericType(kind, count = 1) {
    if (count > 1) return this.type('OpTypeVector', this.numericType(kind), count);
    if (kind === 'bool') return this.type('OpTypeBool');
    return kind === 'float' ? this.type('OpTypeFloat', 32) : this.type('OpTypeInt', 32, Number(kind === 'sint'));
  }

  pointerType(storage, pointee) {
    return this.type('OpTypePointer', valueOf('StorageClass', storage), pointee);
  }

  constant(type, ...words) {
    return this.#intern('OpConstant', type, words);
  }

  unsigned(value) {
    return this.constant(this.numericType('uint'), value);
  }

  zero(type) {
    return this.#intern('OpConstantNull', type, []);
  }

  decorate(id, decorations) {
    for (const [name, value] of Object.entries(decorations)) {
      this.add(
        this.annotations,
        'OpDecorate',
        undefined,
        id,
        valueOf('Decoration', name),
        ...(value === true ? [] : [value]),
      );
    }
    return id;
  }

  variable(storage, pointee, decorations) {
    const id = this.add(
      this.globals,
      'OpVariable',
      this.pointerType(storage, pointee),
      valueOf('StorageClass', storage),
    );
    return this.decorate(id, decorations);
  }

  // Adds an array of words in set 0. Returns its variable, and store(index, value), which emits a store to it.
  addWordBuffer(binding) {
    const [decoration, storage] = this.version >= 0x10300 ? ['Block', 'StorageBuffer'] : ['BufferBlock', 'Uniform'];
    const word = this.numericType('uint');
    const words = this.decorate(this.add(this.globals, 'OpTypeRuntimeArray', undefined, word), { ArrayStride: 4 });
    const block = this.decorate(this.add(this.globals, 'OpTypeStruct', undefined, words), { [decoration]: true });
    this.add(this.annotations, 'OpMemberDecorate', undefined, block, 0, valueOf('Decoration', 'Offset'), 0);
    const id = this.variable(storage, block, { DescriptorSet: 0, Binding: binding });
    const element = (index) => this.emit('OpAccessChain', this.pointerType(storage, word), id, this.unsigned(0), index);
    return { id, store: (index, value) => this.emit('OpStore', undefined, element(index), value) };
  }

  // Before SPIR-V 1.4, an entry point lists only its inputs and outputs.
  addToInterface(functionId, variable) {
    const storage = nameOf('StorageClass', this.definitions.get(variable).operands[0]);
    if (this.version < 0x10400 && !['Input', 'Output'].includes(storage)) return;
    for (const { op, operands } of this.preamble)
      if (op === 'OpEntryPoint' && operands[1] === functionId) operands.push(variable);
  }

  // Adds a function without parameters or result, whose instructions `emitBody` emits.
  addFunction(emitBody) {
    const nothing = this.type('OpTypeVoid');
    const id = this.emit('OpFunction', nothing, 0, this.type('OpTypeFunction', nothing));
    this.emit('OpLabel');
    emitBody();
    this.emit('OpReturn');
    this.emit('OpFunctionEnd');
    return id;
  }

  hasCapability(name) {
    return this.capabilities.some(({ operands }) => operands[0] === valueOf('Capability', name));
  }

  addCapability(name) {
    if (!this.hasCapability(name)) this.add(this.capabilities, 'OpCapability', undefined, valueOf('Capability', name));
  }
}
