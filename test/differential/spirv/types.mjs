// The types, constants and decorations of a module, as plain objects.
import { integerAddresses, isDevicePointer } from './addresses.mjs';
import { decodeString, nameOf } from './module.mjs';

const DIMENSIONS = ['1d', '2d', '3d', 'cube', 'rect', 'buffer', 'subpass'];

// What array lengths and workgroup sizes are computed with in practice.
const FOLDS = {
  128: (a, b) => a + b, // OpIAdd
  130: (a, b) => a - b, // OpISub
  132: (a, b) => Math.imul(a, b), // OpIMul
  134: (a, b) => a / b, // OpUDiv
  135: (a, b) => (a | 0) / (b | 0), // OpSDiv
  196: (a, b) => a << b, // OpShiftLeftLogical
};

export class Types {
  #module;
  #specialized;
  #decorations = new Map();
  #names = new Map();
  #integerAddresses;

  // `specialized` maps a SpecId to the word that replaces its default.
  constructor(module, specialized = new Map()) {
    this.#module = module;
    this.#specialized = specialized;
    this.#integerAddresses = integerAddresses(module);
    const decorate = (key, [decoration, value = true]) =>
      this.#decorations.set(key, { ...this.#decorations.get(key), [nameOf('Decoration', decoration)]: value });
    for (const {
      op,
      operands: [target, ...rest],
    } of [...module.preamble, ...module.annotations]) {
      if (op === 'OpDecorate') decorate(`${target}`, rest);
      if (op === 'OpMemberDecorate') decorate(`${target}.${rest[0]}`, rest.slice(1));
      if (op === 'OpName') this.#names.set(`${target}`, decodeString(rest).text);
      if (op === 'OpMemberName') this.#names.set(`${target}.${rest[0]}`, decodeString(rest.slice(1)).text);
    }
  }

  decorations(key) {
    return this.#decorations.get(`${key}`) ?? {};
  }

  name(key) {
    return this.#names.get(`${key}`);
  }

  // The low word of a scalar constant, or an array of them for a vector; undefined if it is not known.
  constant(id) {
    const { op, operands } = this.#module.definitions.get(id) ?? {};
    const replacement = this.#specialized.get(this.decorations(id).SpecId);
    if (replacement !== undefined) return replacement;
    if (/Constant$/.test(op)) return operands[0];
    if (/Constant(True|False|Null)$/.test(op)) return Number(op.endsWith('True'));
    if (/ConstantComposite$/.test(op)) return operands.map((part) => this.constant(part));
    if (op !== 'OpSpecConstantOp') return undefined;
    const [opcode, left, right] = operands;
    if (opcode === 81) return this.constant(left)?.[right]; // OpCompositeExtract
    const value = FOLDS[opcode]?.(this.constant(left), this.constant(right));
    return Number.isFinite(value) ? value >>> 0 : undefined;
  }

  // The type of a value, or of what it points to.
  of(id) {
    const type = this.get(this.#module.definitions.get(id)?.type);
    return type.kind === 'pointer' ? this.get(type.pointee) : type;
  }

  get(id) {
    return { id, ...this.#describe(id) };
  }

  #describe(id) {
    const { op, operands: [first, second, ...rest] = [] } = this.#module.definitions.get(id) ?? {};
    const stride = this.decorations(id).ArrayStride;
    switch (op) {
      case 'OpTypeBool':
        return { kind: 'scalar', scalar: 'bool', bits: 32, count: 1 };
      case 'OpTypeInt':
        return { kind: 'scalar', scalar: second ? 'sint' : 'uint', bits: first, count: 1 };
      case 'OpTypeFloat':
        return { kind: 'scalar', scalar: 'float', bits: first, count: 1 };
      case 'OpTypeVector':
        return { ...this.#describe(first), kind: 'vector', element: this.get(first), count: second };
      case 'OpTypeMatrix':
        return { kind: 'matrix', element: this.get(first), count: second };
      case 'OpTypeArray':
        return { kind: 'array', element: this.get(first), count: this.constant(second), countId: second, stride };
      case 'OpTypeRuntimeArray':
        return { kind: 'runtime array', element: this.get(first), stride };
      case 'OpTypeStruct':
        return { kind: 'struct', members: this.#members(id) };
      case 'OpTypePointer':
        return { kind: 'pointer', pointee: second, ...(isDevicePointer(this.#module, id) && { target: () => this.get(second) }) };
      case 'OpTypeSampler':
        return { kind: 'sampler' };
      case 'OpTypeSampledImage':
        return { ...this.#describe(first), combined: true };
      case 'OpTypeImage': {
        const [, arrayed, multisampled, sampled, format] = rest;
        return {
          kind: 'image',
          scalar: this.get(first).scalar,
          dimension: DIMENSIONS[second],
          arrayed,
          multisampled,
          storage: sampled === 2,
          format: nameOf('ImageFormat', format),
        };
      }
      default:
        return { kind: 'other' };
    }
  }

  #asAddress(member) {
    const pointer = this.#integerAddresses.get(member);
    return pointer && { target: this.get(pointer).target, isInteger: true };
  }

  #members(id) {
    return this.#module.definitions.get(id).operands.map((member, index) => ({
      type: { ...this.get(member), ...this.#asAddress(`${id}.${index}`) },
      name: this.name(`${id}.${index}`) ?? `${index}`,
      decorations: this.decorations(`${id}.${index}`),
    }));
  }
}
