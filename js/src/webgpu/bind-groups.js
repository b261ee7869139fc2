// Finds or makes the bind group for what a pass has bound.
/** @import { DescriptorSet } from './descriptors.js' */
/** @import { DynamicOffsets, Heap } from './index.js' */
/** @import { Entry, Group } from './layouts.js' */
/** @import { Range } from './stream.js' */
import { findDescriptor, resourceFor } from './descriptors.js';
import { describeSlot, describeValue } from './errors.js';
import { createPlaceholder } from './placeholders.js';
import { oncePer } from './resources.js';

/**
 * @typedef {object} Bound What a pass has bound.
 * @property {{ set: DescriptorSet, offsets: DynamicOffsets | undefined }[]} sets
 * @property {readonly (Heap | null)[]} heaps
 * @property {(entry: Entry) => Range} rangeOf Where a streamed role has its current bytes.
 *
 * @typedef {{ native: GPUBindGroup, placeholders: Set<number>, missing: number[] }} BindGroup Both hold indices of entries.
 * @typedef {{ next: (key: object) => Node, groups: BindGroup[] }} Node
 */

const NOTHING = {};

/** A tree of weak maps, so that a bind group goes when any of its sets or buffers does. @returns {Node} */
const createNode = () => ({ next: oncePer(createNode), groups: [] });
const rootOf = oncePer(createNode);

/**
 * What an entry takes its resource from. A set that the pipeline does not use may be left over from another, and is passed over.
 * @param {Group} group
 * @param {Entry} entry
 * @param {Bound} bound
 * @returns {DescriptorSet | GPUBuffer | null | undefined}
 */
function originOf(group, entry, { sets, heaps, rangeOf }) {
  const { role, set, element = 0 } = entry.source;
  if (set !== undefined) return group.sets.includes(set) ? sets[set]?.set : undefined;
  if (role === 'address-heap') return heaps[element] && heaps[element].buffer;
  return rangeOf(entry).buffer;
}

/** @param {GPUDevice} device @param {Group} group @param {Bound} bound @returns {BindGroup} */
function createBindGroup(device, group, bound) {
  /** @type {Omit<BindGroup, 'native'>} */
  const gaps = { placeholders: new Set(), missing: [] };
  const entries = group.entries.map((entry, index) => {
    const origin = originOf(group, entry, bound), { binding, source } = entry;
    const descriptor = origin && 'descriptors' in origin ? findDescriptor(origin, entry) : origin;
    if (descriptor === undefined) gaps.missing.push(index);
    if (descriptor === undefined || descriptor === null) {
      gaps.placeholders.add(index);
      return { binding, resource: createPlaceholder(device, entry) };
    }
    if (source.set !== undefined) return { binding, resource: resourceFor(device, entry, descriptor, group.entries) };
    return { binding, resource: { buffer: descriptor, size: source.role === 'address-heap' ? undefined : entry.buffer?.minBindingSize } };
  });
  const label = group.sets.map((set) => `set ${set}`).join(', ');
  return { native: device.createBindGroup({ label, layout: group.layout.native, entries }), ...gaps };
}

/** @param {Entry} entry @param {Bound} bound */
function describeMissing({ source }, { sets }) {
  if (source.set === undefined) return `the shader has heap ${source.element}: pass it to setHeaps, or null in its place`;
  if (!sets[source.set]) return `the shader uses ${describeSlot(source)}, but no descriptor set ${source.set} is set`;
  return `the shader uses ${describeSlot(source)}, but the descriptor set has nothing there`;
}

/** @param {Entry} entry @param {Bound} bound @returns {number} */
function offsetOf(entry, { sets, rangeOf }) {
  const { role, set, binding = -1, element } = entry.source;
  if (set === undefined) return role === 'address-heap' ? 0 : rangeOf(entry).offset;
  const given = sets[set].offsets?.[binding];
  if (given === undefined) return 0;
  const offset = element === undefined ? given : /** @type {any} */ (given)[element];
  if (!Number.isInteger(offset) || offset < 0) {
    throw new TypeError(`${describeSlot(entry.source)} takes a dynamic offset in bytes, not ${describeValue(offset)}`);
  }
  if (offset && !entry.buffer?.hasDynamicOffset) {
    throw new TypeError(`${describeSlot(entry.source)} is not dynamic: say so in the project, or give the pipeline dynamic: { ${set}: [${binding}] }`);
  }
  return offset;
}

/**
 * @param {GPUDevice} device
 * @param {Group} group
 * @param {number} index The group's. Placeholders that can be written must differ between groups.
 * @param {Bound} bound
 */
export function findBindGroup(device, group, index, bound) {
  const { entries } = group;
  let node = rootOf(group.layout);
  for (const entry of entries) {
    const origin = originOf(group, entry, bound);
    node = node.next(origin ?? (origin === null ? NOTHING : group.layout));
  }
  const { native, placeholders, missing } = (node.groups[index] ??= createBindGroup(device, group, bound));
  const needed = missing.find((at) => entries[at].isUsed);
  if (needed !== undefined) throw new TypeError(describeMissing(entries[needed], bound));
  const offsets = [];
  for (const [at, entry] of entries.entries()) {
    const offset = placeholders.has(at) ? 0 : offsetOf(entry, bound);
    if (entry.buffer?.hasDynamicOffset) offsets.push(offset);
  }
  return { native, offsets };
}
