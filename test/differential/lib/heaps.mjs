// Gives each device address among a plan's inputs an object to point to, and makes heaps of those objects.
import { layoutOf } from './layout.mjs';
import { ENCODINGS, viewOf } from './numbers.mjs';
import { Random } from './random.mjs';

const FIRST_TAG = 0x7add2e50; // as in native/heaps.c
const MOST_LINKS = 4;
// An integer says nothing of how far the shader goes from it.
const REGION_BYTES = 1 << 15;

/** @param {number} number */
export const heapKey = (number) => `heap ${number}`;

/** @param {{target: () => any, isInteger?: boolean}} address @param {number} runtimeLength */
function objectLayout({ target, isInteger }, runtimeLength) {
  const type = target();
  if (!isInteger) return layoutOf(type, runtimeLength);
  const last = type.members?.at(-1).type;
  if (last?.kind === 'runtime array') return layoutOf(type, Math.ceil(REGION_BYTES / last.stride));
  const { fields } = layoutOf(type, runtimeLength);
  const stride = Math.max(...fields.filter(({ isPadding }) => !isPadding).map(({ offset, encoding }) => offset + ENCODINGS[encoding].bytes));
  return layoutOf({ kind: 'runtime array', element: type, stride }, Math.ceil(REGION_BYTES / stride));
}

/**
 * The heaps come last among the resources, which is where native/heaps.c sends them back.
 * @param {any} plan @param {any[]} entries The reflected ones. @param {number} seed
 */
export function addHeaps(plan, entries, seed) {
  const layouts = [plan.pushLayout, ...plan.resources.map(({ layout }) => layout)].filter(Boolean);
  const reflected = entries.filter(({ source }) => source.role === 'address-heap').length;
  if (!reflected && !layouts.some(({ fields }) => fields.some(({ address }) => address))) return;
  const random = new Random(seed);
  // The first bytes belong to no object, and show a stray access to offset 0.
  const heaps = Array.from({ length: reflected || 1 }, () =>
    layoutOf({ kind: 'vector', scalar: 'uint', bits: 32, count: 4 }, 0),
  );
  let objectCount = 0;

  // `path` lists the types of the objects that lead here. Only one that leads back to its own type may be null.
  const link = (fields, path) =>
    fields.forEach((low, index) => {
      if (!low.address) return;
      const high = fields[index + 1],
        { id } = low.address.target();
      low.fixed = high.fixed = 0;
      if (path.includes(id) && (path.length > MOST_LINKS || random.chance(0.25))) return;
      const number = objectCount++ % heaps.length,
        heap = heaps[number],
        object = objectLayout(low.address, plan.runtimeLength);
      low.fixed = heap.size;
      Object.assign(high, { fixed: number + 1, tag: FIRST_TAG + number });
      heap.size += (object.size + 15) & ~15;
      for (const field of object.fields) {
        field.offset += low.fixed;
        heap.fields.push(field);
      }
      link(object.fields, [...path, id]);
    });
  for (const { fields } of layouts) link(fields, []);
  heaps.forEach((layout, number) => plan.resources.push({ key: heapKey(number), isHeap: true, isOutput: true, layout }));
}

/** A round's inputs as the Vulkan runner takes them. @param {any} plan @param {any} round */
export function withTaggedAddresses(plan, round) {
  if (!plan.resources.some(({ isHeap }) => isHeap)) return round;
  const tagged = (bytes, layout) => {
    const copy = bytes?.slice();
    for (const { offset, tag } of layout?.fields ?? []) if (tag) viewOf(copy).setUint32(offset, tag, true);
    return copy;
  };
  return {
    ...round,
    push: tagged(round.push, plan.pushLayout),
    contents: new Map(plan.resources.map(({ key, layout }) => [key, tagged(round.contents.get(key), layout)])),
  };
}
