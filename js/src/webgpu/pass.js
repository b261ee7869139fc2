// What compute and render passes share: they keep Vulkan's state, and turn it into bind groups before each draw or dispatch.
/** @import { Bound } from './bind-groups.js' */
/** @import * as api from './index.js' */
/** @import { Entry } from './layouts.js' */
/** @import { Range, Stream } from './stream.js' */
import { findBindGroup } from './bind-groups.js';
import { DescriptorSet } from './descriptors.js';
import { classOf, describeValue } from './errors.js';
import { internals } from './pipelines.js';
import { asBytes, isBytes } from './resources.js';
import { writeValue } from './values.js';

const NO_BYTES = new Uint8Array();

/** @template {GPUComputePassEncoder | GPURenderPassEncoder | GPURenderBundleEncoder} Native */
export class Pass {
  #device;
  #stream;
  /** @type {ReturnType<typeof internals.get>} */
  #pipeline;
  /** @type {Bound} */
  #bound = { sets: [], heaps: [], rangeOf: (entry) => this.#rangeOf(entry) };
  /** @type {Record<string, { bytes: Uint8Array, range?: Range }>} By role. The range is taken when a draw first needs it. */
  #streamed = {};
  /** @type {{ native: GPUBindGroup, offsets: number[] }[]} What WebGPU has been told. */
  #groups = [];

  /** @param {GPUDevice} device @param {Stream} stream @param {Native} native */
  constructor(device, stream, native) {
    this.#device = device;
    this.#stream = stream;
    this.native = native;
  }

  /** @param {api.ComputePipeline | api.RenderPipeline} pipeline */
  setPipeline(pipeline) {
    const known = internals.get(pipeline);
    if (!known) throw new TypeError(`expected the awaited result of createComputePipeline or createRenderPipeline, not ${describeValue(pipeline)}`);
    this.native.setPipeline(/** @type {any} */ (pipeline.native));
    this.#pipeline = known;
  }

  /** @param {number} index @param {api.DescriptorSet | api.Descriptors} set @param {api.DynamicOffsets} [offsets] */
  setDescriptorSet(index, set, offsets) {
    if (!Number.isInteger(index) || index < 0) throw new TypeError(`the index of a set is a number, not ${describeValue(index)}`);
    // Vulkan's list also counts buffers that no shader uses, which the reflection lacks.
    if (offsets !== undefined && classOf(offsets) !== 'Object') throw new TypeError('dynamic offsets go by binding, as in { 0: 256 }');
    this.#bound.sets[index] = {
      set: set instanceof DescriptorSet ? set : new DescriptorSet(/** @type {api.Descriptors} */ (set)),
      offsets: offsets && { ...offsets },
    };
  }

  /** @param {readonly (api.Heap | null)[]} heaps */
  setHeaps(heaps) {
    const at = heaps.findIndex((heap, index) => heap && heap.index !== index);
    if (at >= 0) throw new TypeError(`heaps go in the order of their indices, but place ${at} has heap ${heaps[at]?.index}`);
    this.#bound.heaps = [...heaps];
  }

  /** @param {object} values @param {number} [offset] */
  setPushConstants(values, offset = 0) {
    if (isBytes(values)) {
      if (!Number.isInteger(offset) || offset < 0) throw new TypeError(`an offset is a number of bytes, not ${describeValue(offset)}`);
      return this.#changePushConstants(offset + values.byteLength, (bytes) => bytes.set(asBytes(values), offset));
    }
    const { pushConstants: type, immediateSize } = this.current().layout;
    if (!type && immediateSize) throw new TypeError('the reflection does not tell these immediates from a buffer; pass the result of pack');
    if (type) this.#changePushConstants(type.size, (bytes) => writeValue(new DataView(bytes.buffer), 0, type, values, type.type));
  }

  /** @protected */
  current() {
    if (!this.#pipeline) throw new TypeError('set a pipeline first');
    return this.#pipeline;
  }

  /** @protected @param {string} role @param {ArrayBufferView} contents */
  stream(role, contents) {
    this.#streamed[role] = { bytes: asBytes(contents) };
  }

  /** For when WebGPU has dropped the pass's state. @protected */
  forget() {
    this.#pipeline = undefined;
    this.#groups = [];
  }

  /** @protected */
  flush() {
    const { groups, immediateSize } = this.current().layout;
    for (const [index, group] of groups.entries()) {
      const next = findBindGroup(this.#device, group, index, this.#bound), last = this.#groups[index];
      if (last?.native === next.native && next.offsets.every((offset, at) => offset === last.offsets[at])) continue;
      this.native.setBindGroup(index, next.native, next.offsets);
      this.#groups[index] = next;
    }
    if (immediateSize) {
      const bytes = new Uint8Array(immediateSize);
      bytes.set(this.#require('push-constants').bytes.subarray(0, immediateSize));
      this.native.setImmediates(0, bytes);
    }
  }

  /** On a copy, so that bad values change nothing. @param {number} size @param {(bytes: Uint8Array) => void} change */
  #changePushConstants(size, change) {
    const old = this.#streamed['push-constants']?.bytes ?? NO_BYTES, bytes = new Uint8Array(Math.max(size, old.length));
    bytes.set(old);
    change(bytes);
    this.#streamed['push-constants'] = { bytes };
  }

  /** @param {string} role */
  #require(role) {
    if (this.#streamed[role]) return this.#streamed[role];
    throw new TypeError(role === 'viewport' ? 'points need the size of the viewport: call setViewport, or give a bundle its viewport'
      : 'the shader has push constants: call setPushConstants in this pass');
  }

  /** @param {Entry} entry */
  #rangeOf({ source: { role }, buffer, isUsed }) {
    const size = buffer?.minBindingSize ?? 0;
    const value = isUsed ? this.#require(role) : this.#streamed[role] ?? (this.#streamed.unused ??= { bytes: NO_BYTES });
    if (!value.range || value.range.size < size) value.range = this.#stream.append(value.bytes, size);
    return value.range;
  }
}

/** @extends {Pass<GPUComputePassEncoder>} */
export class ComputePass extends Pass {
  /** @param {number} x @param {number} [y] @param {number} [z] */
  dispatchWorkgroups(x, y = 1, z = 1) {
    this.flush();
    this.native.dispatchWorkgroups(x, y, z);
  }

  /** @param {GPUBuffer} buffer @param {number} offset */
  dispatchWorkgroupsIndirect(buffer, offset) {
    this.flush();
    this.native.dispatchWorkgroupsIndirect(buffer, offset);
  }

  end() {
    this.native.end();
  }
}
