// Makes a pipeline's layout from the reflection of its stages. Equal groups share one layout, and so their bind groups.
/** @import { BindGroupEntry, EntryPoint, Reflection } from '../reflection.js' */
/** @import { PipelineOptions } from './index.js' */
/** @import { Type } from './types.js' */
import { describeSlot } from './errors.js';
import { interned } from './resources.js';
import { blocksOf, immediateBlocks, uniteBlocks } from './types.js';

/**
 * @typedef {BindGroupEntry & { isUsed: boolean }} Entry In a project, a layout also has what only other pipelines use.
 *
 * @typedef {object} Group
 * @property {{ native: GPUBindGroupLayout }} layout
 * @property {Entry[]} entries In ascending order, which is that of their dynamic offsets.
 * @property {number[]} sets Those that the pipeline uses.
 *
 * @typedef {object} PipelineLayout
 * @property {GPUPipelineLayout} native
 * @property {Group[]} groups
 * @property {number} immediateSize
 * @property {Type | undefined} pushConstants
 * @property {Set<string>} roles Those that the pipeline uses.
 *
 * @typedef {{ reflection: Reflection, entryPoint: EntryPoint }} Stage
 */

/** These may change between the draws of a pass, so each draw picks its own range of a buffer. */
export const STREAMED_ROLES = ['push-constants', 'draw-parameters', 'viewport'];

/** @param {Stage} stage */
function listEntries({ reflection, entryPoint }) {
  return (entryPoint.bindGroups ?? reflection.bindGroups).flatMap(({ group, layout, entries }) => entries.flatMap((entry) => {
    const isUsed = entryPoint.bindings.some((slot) => slot.group === group && slot.binding === entry.binding);
    return isUsed || layout !== undefined ? [{ group, entry: { ...entry, isUsed } }] : [];
  }));
}

/** What WebGPU checks, and what decides the resource; but not the set, since a layout may serve several. @param {Entry} entry */
function essentials({ binding, visibility, buffer, sampler, texture, storageTexture, texelFormat, source }) {
  return { binding, visibility, buffer, sampler, texture, storageTexture, texelFormat, source: { ...source, set: undefined } };
}

/** @param {Entry} entry */
const describeEntry = ({ name, source }) => (source.set === undefined ? `the ${source.role}` : `${name} (${describeSlot(source)})`);

/**
 * Stages that were translated apart each have their own idea of a slot.
 * @param {Entry} first
 * @param {Entry} second
 * @returns {Entry}
 */
function merge(first, second) {
  const isFiltered = [first, second].some(({ texture }) => texture?.sampleType === 'float');
  const minBindingSize = Math.max(first.buffer?.minBindingSize ?? 0, second.buffer?.minBindingSize ?? 0);
  const [merged, other] = [first, second].map((entry) => /** @type {Entry} */ ({
    ...entry,
    visibility: first.visibility | second.visibility,
    isUsed: first.isUsed || second.isUsed,
    ...(entry.buffer && { buffer: { ...entry.buffer, minBindingSize } }),
    ...(isFiltered && entry.texture?.sampleType === 'unfilterable-float' && { texture: { ...entry.texture, sampleType: 'float' } }),
  }));
  if (first.source.set !== second.source.set || JSON.stringify(essentials(merged)) !== JSON.stringify(essentials(other))) {
    throw new Error(`no one layout serves ${describeEntry(first)} and ${describeEntry(second)} of the other stage; `
      + 'translate the stages together, with --link or in a project');
  }
  return merged;
}

/** @param {Entry} entry @param {PipelineOptions['dynamic']} dynamic @returns {Entry} */
function withDynamicOffset(entry, dynamic) {
  const { role, set = -1, binding = -1 } = entry.source;
  if (!STREAMED_ROLES.includes(role) && !dynamic?.[set]?.includes(binding)) return entry;
  if (!entry.buffer) throw new TypeError(`${describeEntry(entry)} is not a buffer, so it cannot be dynamic`);
  return { ...entry, buffer: { ...entry.buffer, hasDynamicOffset: true } };
}

const shareLayout = interned((device, /** @type {{ entries: ReturnType<typeof essentials>[] }} */ { entries }) =>
  ({ native: device.createBindGroupLayout({ entries }) }));

/** @param {GPUDevice} device @param {Entry[]} entries @returns {Group} */
function createGroup(device, entries) {
  const allSets = entries.map(({ source }) => source.set);
  const sets = new Set(entries.flatMap(({ source, isUsed }) => (isUsed ? source.set ?? [] : [])));
  // Where a group holds several sets, which entries come from the same one is part of the layout.
  const description = { entries: entries.map(essentials), sets: allSets.map((set) => allSets.indexOf(set)) };
  return { layout: shareLayout(device, description), entries, sets: [...sets] };
}

/**
 * @param {GPUDevice} device
 * @param {Stage[]} stages
 * @param {PipelineOptions} options
 * @returns {PipelineLayout}
 */
export function createLayout(device, stages, { dynamic }) {
  /** @type {Map<number, Entry>[]} */
  const byGroup = [];
  const blocks = stages.flatMap(({ reflection }) => immediateBlocks(reflection));
  for (const stage of stages) {
    for (const { group, entry } of listEntries(stage)) {
      const known = (byGroup[group] ??= new Map()).get(entry.binding);
      byGroup[group].set(entry.binding, known ? merge(known, entry) : entry);
      if (entry.source.role === 'push-constants' && entry.isUsed) blocks.push(...blocksOf(stage.reflection, entry));
    }
  }
  const groups = Array.from(byGroup, (entries = new Map()) =>
    createGroup(device, [...entries.values()].sort((a, b) => a.binding - b.binding).map((entry) => withDynamicOffset(entry, dynamic))));
  const immediateSize = Math.max(...stages.map(({ reflection }) => reflection.immediateSize));
  const roles = new Set(groups.flatMap(({ entries }) => entries).filter(({ isUsed }) => isUsed).map(({ source }) => source.role));
  const native = device.createPipelineLayout({ bindGroupLayouts: groups.map(({ layout }) => layout.native), immediateSize });
  return { native, groups, immediateSize, pushConstants: uniteBlocks(blocks), roles };
}
