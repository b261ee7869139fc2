// The values of overrides with which a module's pipelines must be created.
import fs from 'node:fs';
import { requiredConstants } from '../differential/lib/constants.mjs';
import { specializationConstants } from '../differential/spirv/interface.mjs';
import { Module, nameOf } from '../differential/spirv/module.mjs';
import { Types } from '../differential/spirv/types.mjs';

/** @typedef {Record<number, number>} Setting A value for each of some ids. */

/**
 * Values that divide by zero, overflow, or shift and index too far, in an override expression that has no guard.
 * @param {{scalar: string, bits: number}} type
 * @returns {number[]} Five, of which the last two are the least integer and -1, whose quotient overflows.
 */
function boundariesOf({ scalar, bits }) {
  const width = Math.min(bits, 32),
    greatestFloat = width === 16 ? 65504 : 3.4e38;
  return {
    bool: [0, 1, 0, 1, 0],
    float: [0, greatestFloat, width === 16 ? 1e-4 : 1e-37, -greatestFloat, -1],
    sint: [0, 2 ** (width - 1) - 1, 32, -(2 ** (width - 1)), -1],
    uint: [0, 1, 32, 2 ** (width - 1), 2 ** width - 1],
  }[scalar];
}

/** The ids of constants that size an array or a workgroup, where Vulkan too has limits. @param {Module} module */
function sizingConstants(module, types) {
  const sizes = new Set();
  for (const { op, id, operands } of [...module.preamble, ...module.globals]) {
    if (op === 'OpTypeArray') sizes.add(operands[1]);
    if (op === 'OpExecutionModeId') operands.slice(2).forEach((operand) => sizes.add(operand));
    if (id && nameOf('BuiltIn', types.decorations(id).BuiltIn) === 'WorkgroupSize') sizes.add(id);
  }
  for (const id of sizes) {
    const { op, operands } = module.definitions.get(id) ?? {};
    if (op === 'OpSpecConstantComposite') operands.forEach((operand) => sizes.add(operand));
    if (op === 'OpSpecConstantOp') operands.slice(1).forEach((operand) => sizes.add(operand));
  }
  return [...sizes].map((id) => types.decorations(id).SpecId);
}

/**
 * @param {string[]} files The modules of one translation.
 * @param {object} reflection
 * @returns {Setting[]} Only what must be set; everything at its default; and then values at the boundaries.
 */
export function overrideSettings(files, reflection) {
  const overrides = reflection.overrides ?? [];
  if (!overrides.length) return [{}];
  const required = {},
    sizing = new Set(),
    declared = new Map();
  for (const module of files.map((file) => Module.parse(fs.readFileSync(file)))) {
    const types = new Types(module);
    for (const { id, value } of requiredConstants(module, reflection)) required[id] = value;
    for (const id of sizingConstants(module, types)) sizing.add(id);
    for (const { id, type } of specializationConstants(module, types)) declared.set(id, type);
  }
  const defaults = Object.fromEntries(
    overrides.map(({ id, default: value }) => [id, Number(value ?? required[id] ?? 1)]),
  );
  const least = Object.fromEntries(
    overrides.filter((each) => each.default === null).map(({ id }) => [id, defaults[id]]),
  );
  const free = overrides.filter(({ id }) => declared.has(id) && !sizing.has(id));
  const setting = (pick) => ({
    ...defaults,
    ...Object.fromEntries(free.map(({ id }, place) => [id, boundariesOf(declared.get(id))[pick(place)]])),
  });
  // All alike, and then the last two boundaries in turns.
  const picks = [
    ...[0, 1, 2, 3, 4].map((index) => () => index),
    (place) => 3 + (place % 2),
    (place) => 4 - (place % 2),
  ];
  const settings = [least, defaults, ...picks.map(setting)];
  return [...new Map(settings.map((each) => [JSON.stringify(each), each])).values()];
}
