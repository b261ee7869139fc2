// Turns Vulkan's specialization constants into the overrides of the WGSL.
/** @import { EntryPoint, Override, Reflection } from '../reflection.js' */
/** @import { Constants } from './index.js' */
import { describeValue, listNames } from './errors.js';
import { checkScalar } from './numbers.js';
import { sourceName } from './shaders.js';

/**
 * Each constant under its Vulkan id and its name in the source. The high word of a 64-bit one goes by the low word's name.
 * @param {Reflection} reflection
 */
function listConstants(reflection) {
  /** @param {Override} override */
  const idOf = (override) => override.sourceId ?? override.id;
  const live = reflection.overrides.map((override) => {
    const named = override.word === 'high' && reflection.overrides.find((low) => low.word === 'low' && idOf(low) === idOf(override));
    return { id: idOf(override), name: sourceName(reflection, 'override', (named || override).name), override };
  });
  return { live, frozen: reflection.frozenConstants };
}

/**
 * An unknown id is passed over, as in Vulkan. An unknown name is a slip.
 * @param {Reflection[]} reflections
 * @param {Constants} constants
 */
export function checkNames(reflections, constants) {
  const names = reflections.map(listConstants).flatMap(({ live, frozen }) => [...live, ...frozen]).map(({ name }) => name);
  const unknown = Object.keys(constants).find((key) => !/^(0|[1-9]\d*)$/.test(key) && !names.includes(key));
  if (unknown !== undefined) throw new TypeError(`no specialization constant is named ${unknown}; the shader has: ${listNames(names)}`);
}

/**
 * @param {Constants[]} layers The first that has the constant wins.
 * @param {{ id: number, name: string }} constant
 */
function findValue(layers, { id, name }) {
  for (const constants of layers) {
    const [value, ...others] = [id, name].filter((key) => Object.hasOwn(constants, key)).map((key) => constants[key]);
    if (others.some((other) => other !== value)) throw new TypeError(`the constant ${name} has two values, by its name and by its id ${id}`);
    if (value !== undefined) return value;
  }
  return undefined;
}

/** The reflection does not tell signed from unsigned 64-bit constants. @param {unknown} value @param {string} path */
const toBits64 = (value, path) => BigInt.asUintN(64, BigInt(checkScalar(Number(value) < 0 ? 'i64' : 'u64', value, path)));

/** @param {string} type @param {unknown} value @param {string} path */
function toNumber(type, value, path) {
  if (type === 'u64') return Number(toBits64(value, path));
  if (type !== 'bool') return Number(checkScalar(type, value, path));
  if (![true, false, 1, 0].includes(/** @type {any} */ (value))) throw new TypeError(`${path} takes a boolean, not ${describeValue(value)}`);
  return Number(value);
}

/** @param {Override} override @param {unknown} value @param {number} id @param {string} path */
function toOverride({ type, word, default: standIn, defaultStandsFor }, value, id, path) {
  if (word) return Number(BigInt.asUintN(32, toBits64(value, path) >> (word === 'high' ? 32n : 0n)));
  const number = toNumber(type, value, path);
  if (Number.isFinite(number)) return number;
  if (String(number) === defaultStandsFor && standIn !== null) return Number(standIn);
  throw new RangeError(`${path} cannot be ${number}: WebGPU's overrides are finite (its id is ${id})`);
}

/** @param {Reflection['frozenConstants'][number]} constant @param {unknown} value */
function checkFrozen({ id, name, type, value: frozen }, value) {
  const number = toNumber(type, value, `the constant ${name}`);
  // Reflection spells a value that is not finite as null.
  const round = type[0] === 'f' ? Math.fround : Number;
  if (frozen === null ? !Number.isFinite(number) : round(number) === round(Number(frozen))) return;
  throw new RangeError(`the constant ${name} was frozen at ${frozen}; translate the shader with --constant ${id}=${value}`);
}

/**
 * @param {Reflection} reflection
 * @param {EntryPoint} entryPoint
 * @param {Constants[]} layers The first that has a constant wins.
 * @returns {{ constants: Record<number, number>, unset: string[] }} By WGSL id, what the entry point reads; and what it still needs.
 */
export function resolveConstants(reflection, entryPoint, layers) {
  const { live, frozen } = listConstants(reflection);
  for (const constant of frozen) {
    const value = findValue(layers, constant);
    if (value !== undefined) checkFrozen(constant, value);
  }
  /** @type {Record<number, number>} */
  const constants = {};
  const unset = [];
  for (const { id, name, override } of live.filter(({ override }) => entryPoint.overrides.includes(override.id))) {
    const value = findValue(layers, { id, name });
    if (value !== undefined) constants[override.id] = toOverride(override, value, id, `the constant ${name}`);
    else if (override.default === null) unset.push(`${name} (id ${id})`);
  }
  return { constants, unset };
}
