// Adds to a compiled program what glslang 12 leaves out or cannot be told in GLSL.
import { isDevicePointer } from '../spirv/addresses.mjs';
import { Module, nameOf, valueOf } from '../spirv/module.mjs';
import { Types } from '../spirv/types.mjs';

const STORAGE_IMAGE = 2;
const ALIGNED = 2;

/**
 * GLSL lets buffers overlap unless they are `restrict`, but SPIR-V only if they are decorated.
 * @type {(module: Module, types: Types) => void}
 */
function decorateAliases(module, types) {
  for (const { op, id } of module.globals) {
    if (op === 'OpVariable' && /^alias\d/.test(types.name(id)))
      module.add(module.annotations, 'OpDecorate', undefined, id, valueOf('Decoration', 'Aliased'));
  }
}

/**
 * A parameter cannot have a format, and must have its argument's type, so the source gives no image one.
 * @type {(module: Module, types: Types) => void}
 */
function giveFormats(module, types) {
  for (const { op, operands } of module.globals) {
    if (op === 'OpTypeImage' && operands[5] === STORAGE_IMAGE)
      operands[6] = valueOf('ImageFormat', types.get(operands[0]).scalar === 'uint' ? 'R32ui' : 'Rgba32i');
  }
  module.capabilities = module.capabilities.filter(
    ({ operands }) => !/WithoutFormat$/.test(nameOf('Capability', operands[0])),
  );
}

/**
 * glslang forgets that copying an array of narrow integers takes more than the capability to store them.
 * @param {Module} module
 */
function declareWidths(module) {
  for (const { op, operands } of module.globals)
    if (op === 'OpTypeInt' && operands[0] < 32) module.addCapability(`Int${operands[0]}`);
}

/**
 * glslang gives no alignment to the load that a store to a swizzle needs.
 * @type {(module: Module, types: Types) => void}
 */
function declareAlignments(module, types) {
  for (const { op, type, operands } of module.code) {
    if (op === 'OpLoad' && operands.length === 1 && isDevicePointer(module, module.definitions.get(operands[0]).type))
      operands.push(ALIGNED, types.get(type).bits / 8);
  }
}

/**
 * The optimizer takes more liberties with a local that has no name.
 * @type {(module: Module, types: Types) => void}
 */
function removeNames(module, types) {
  module.preamble = module.preamble.filter(
    ({ op, operands }) => op !== 'OpName' || !/^(unnamed\d+|(local|counter)\d*[13579])$/.test(types.name(operands[0])),
  );
}

/** @type {(bytes: Uint8Array) => Uint8Array} */
export function amend(bytes) {
  const module = Module.parse(bytes),
    types = new Types(module);
  decorateAliases(module, types);
  giveFormats(module, types);
  declareWidths(module);
  declareAlignments(module, types);
  removeNames(module, types);
  return module.toBytes();
}
