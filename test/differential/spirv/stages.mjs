// The SPIR-V that surrounds a shader: a vertex stage to feed a fragment shader, and a probe on a vertex shader.
import { encodeString, Module, valueOf } from './module.mjs';

export const FED_POINT_SIZE = 6;

// Attribute 0 is the position, and attribute n + 1 goes to `locations[n]`.
export function feederModule(inputs, { varyings: locations, drawsQuads }) {
  const module = new Module();
  module.addCapability('Shader');
  module.add(
    module.preamble,
    'OpMemoryModel',
    undefined,
    valueOf('AddressingModel', 'Logical'),
    valueOf('MemoryModel', 'GLSL450'),
  );
  const variables = [];
  const declare = (...parameters) => variables[variables.push(module.variable(...parameters)) - 1];
  const attribute = (index, kind) => {
    const type = module.numericType(kind, 4);
    return module.emit('OpLoad', type, declare('Input', type, { Location: index }));
  };
  const main = module.addFunction(() => {
    const position = declare('Output', module.numericType('float', 4), { BuiltIn: valueOf('BuiltIn', 'Position') });
    module.emit('OpStore', undefined, position, attribute(0, 'float'));
    if (drawsQuads) {
      const float = module.numericType('float');
      const size = module.emit('OpConvertUToF', float, module.unsigned(FED_POINT_SIZE));
      module.emit('OpStore', undefined, declare('Output', float, { BuiltIn: valueOf('BuiltIn', 'PointSize') }), size);
    }
    locations.forEach(({ location, scalar }, index) => {
      const whole = attribute(index + 1, scalar);
      for (const {
        component,
        type: { count },
      } of inputs.filter((input) => input.location === location)) {
        const type = module.numericType(scalar, count);
        const components = Array.from({ length: count }, (_, offset) => component + offset);
        const value =
          count === 1
            ? module.emit('OpCompositeExtract', type, whole, component)
            : module.emit('OpVectorShuffle', type, whole, whole, ...components);
        module.emit('OpStore', undefined, declare('Output', type, { Location: location, Component: component }), value);
      }
    });
  });
  module.add(
    module.preamble,
    'OpEntryPoint',
    undefined,
    valueOf('ExecutionModel', 'Vertex'),
    main,
    ...encodeString('main'),
    ...variables,
  );
  return module;
}

function leafPointer(module, { variable, path, type }) {
  return module.emit(
    'OpAccessChain',
    module.pointerType('Output', type.id),
    variable,
    ...path.map((index) => module.unsigned(index)),
  );
}

// Makes a vertex entry point store its outputs in a buffer. The attribute at `probe.location` holds the first word
// of the vertex's record, and `probe.leaves` gives each output's `word` within it. Outputs start as zero, which is
// what WGSL returns for one that is never written.
export function addProbe(module, entry, probe) {
  const unsigned = module.numericType('uint');
  const buffer = module.addWordBuffer(probe.binding);
  const record = module.variable('Input', unsigned, { Location: probe.location });
  const main = module.addFunction(() => {
    for (const leaf of probe.leaves) {
      const hasInitializer = module.definitions.get(leaf.variable).operands.length > 1;
      if (!hasInitializer) module.emit('OpStore', undefined, leafPointer(module, leaf), module.zero(leaf.type.id));
    }
    module.emit('OpFunctionCall', module.type('OpTypeVoid'), entry.functionId);
    const first = module.emit('OpLoad', unsigned, record);
    for (const leaf of probe.leaves) {
      const { id, count, element, scalar } = leaf.type;
      const whole = module.emit('OpLoad', id, leafPointer(module, leaf));
      for (let index = 0; index < count; index++) {
        const part = element ? module.emit('OpCompositeExtract', element.id, whole, index) : whole;
        const word = module.emit('OpIAdd', unsigned, first, module.unsigned(leaf.word + index));
        buffer.store(word, scalar === 'uint' ? part : module.emit('OpBitcast', unsigned, part));
      }
    }
  });
  module.addToInterface(entry.functionId, record);
  module.addToInterface(entry.functionId, buffer.id);
  for (const { op, operands } of module.preamble) {
    if (/^OpExecutionMode/.test(op) && operands[0] === entry.functionId) operands[0] = main;
    if (op === 'OpEntryPoint' && operands[1] === entry.functionId) operands[1] = main;
  }
}
