// Shows where each Vulkan resource went.
/** @import { BindGroup, BindGroupEntry, Reflection } from 'spirv2wgsl' */
import { element } from './dom.js';

const HEADINGS = ['Group:binding', 'Name', 'In WebGPU', 'From Vulkan'];
const STAGES = ['vertex', 'fragment', 'compute'];

/** @param {BindGroupEntry} entry */
function describeResource({ buffer, sampler, texture, storageTexture }) {
  if (buffer) return `${buffer.type} buffer, at least ${buffer.minBindingSize} bytes`;
  if (sampler) return `${sampler.type} sampler`;
  if (texture) return `${texture.multisampled ? 'multisampled ' : ''}${texture.viewDimension} texture, ${texture.sampleType}`;
  return `${storageTexture?.viewDimension} storage texture, ${storageTexture?.format}, ${storageTexture?.access}`;
}

/** @param {BindGroupEntry['source']} source */
function describeSource({ set, binding, element: index, role }) {
  if (set === undefined) return [role];
  return [`set ${set}, binding ${binding}${index === undefined ? '' : `[${index}]`}`, element('small', {}, role)];
}

/** @param {number} group @param {BindGroupEntry} entry */
function row(group, entry) {
  const stages = STAGES.filter((_, bit) => entry.visibility & (1 << bit)).join(', ');
  const names = [entry, ...entry.aliases ?? []].map(({ name }) => name).join(', ');
  const cells = [[`${group}:${entry.binding}`], [names], [describeResource(entry), element('small', {}, stages)], describeSource(entry.source)];
  return element('tr', {}, ...cells.map((contents) => element('td', {}, ...contents)));
}

/** @param {BindGroup[]} bindGroups */
function table(bindGroups) {
  if (!bindGroups.length) return element('p', {}, 'No bindings');
  return element('table', {},
    element('thead', {}, element('tr', {}, ...HEADINGS.map((text) => element('th', { scope: 'col' }, text)))),
    element('tbody', {}, ...bindGroups.flatMap(({ group, entries }) => entries.map((entry) => row(group, entry)))));
}

/** @param {HTMLElement} container @param {Reflection} reflection */
export function showBindings(container, { entryPoints, bindGroups }) {
  const ownLayouts = entryPoints.flatMap(({ name, bindGroups: own }) => (own ? [element('p', {}, `Entry point ${name}`), table(own)] : []));
  container.replaceChildren(...(ownLayouts.length ? ownLayouts : [table(bindGroups)]));
}
