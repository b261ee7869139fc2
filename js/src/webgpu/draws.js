// Draws, with what Vulkan gives a shader and WebGPU does not: draw parameters, and points that have a size.
/** @import { DrawParameters } from './index.js' */
/** @import { Quads } from './points.js' */
import { Pass } from './pass.js';

/**
 * @template {GPURenderPassEncoder | GPURenderBundleEncoder} Native
 * @extends {Pass<Native>}
 */
export class Draws extends Pass {
  #indices = { drawIndex: 0, viewIndex: 0 };
  /** @type {{ buffer: GPUBuffer, offset: number, size: number }[]} */
  #vertexBuffers = [];

  /** @param {number} slot @param {GPUBuffer} buffer @param {number} [offset] @param {number} [size] */
  setVertexBuffer(slot, buffer, offset = 0, size = buffer.size - offset) {
    this.native.setVertexBuffer(slot, buffer, offset, size);
    this.#vertexBuffers[slot] = { buffer, offset, size };
  }

  /** @param {GPUBuffer} buffer @param {GPUIndexFormat} format @param {number} [offset] @param {number} [size] */
  setIndexBuffer(buffer, format, offset = 0, size = buffer.size - offset) {
    this.native.setIndexBuffer(buffer, format, offset, size);
  }

  /** @param {DrawParameters} parameters */
  setDrawParameters({ drawIndex = this.#indices.drawIndex, viewIndex = this.#indices.viewIndex }) {
    this.#indices = { drawIndex, viewIndex };
  }

  /** @param {number} vertexCount */
  draw(vertexCount, instanceCount = 1, firstVertex = 0, firstInstance = 0) {
    const { quads } = this.current();
    if (quads) return this.#drawPoints(quads, vertexCount, instanceCount, firstVertex, firstInstance);
    this.#prepare({ baseVertex: firstVertex, baseInstance: firstInstance });
    this.native.draw(vertexCount, instanceCount, firstVertex, firstInstance);
  }

  /** @param {number} indexCount */
  drawIndexed(indexCount, instanceCount = 1, firstIndex = 0, baseVertex = 0, firstInstance = 0) {
    this.#prepareWithoutPoints('drawIndexed', { baseVertex, baseInstance: firstInstance });
    this.native.drawIndexed(indexCount, instanceCount, firstIndex, baseVertex, firstInstance);
  }

  /** @param {GPUBuffer} buffer @param {number} offset @param {DrawParameters} [parameters] */
  drawIndirect(buffer, offset, parameters) {
    this.#prepareWithoutPoints('drawIndirect', parameters);
    this.native.drawIndirect(buffer, offset);
  }

  /** @param {GPUBuffer} buffer @param {number} offset @param {DrawParameters} [parameters] */
  drawIndexedIndirect(buffer, offset, parameters) {
    this.#prepareWithoutPoints('drawIndexedIndirect', parameters);
    this.native.drawIndexedIndirect(buffer, offset);
  }

  /** @param {DrawParameters} parameters */
  #prepare({ baseVertex = 0, baseInstance = 0, drawIndex = this.#indices.drawIndex, viewIndex = this.#indices.viewIndex }) {
    if (this.current().layout.roles.has('draw-parameters')) {
      this.stream('draw-parameters', Int32Array.of(baseVertex, baseInstance, drawIndex, viewIndex));
    }
    this.flush();
  }

  /** @param {string} command @param {DrawParameters | undefined} parameters */
  #prepareWithoutPoints(command, parameters) {
    const { quads, layout } = this.current();
    if (quads) throw new TypeError(`${command} cannot draw points as quads; use draw`);
    if (!parameters && layout.roles.has('draw-parameters')) {
      throw new TypeError(`the shader reads draw parameters, which WebGPU cannot take from a buffer: pass ${command} { baseVertex, baseInstance }`);
    }
    this.#prepare(parameters ?? {});
  }

  /**
   * The points are WebGPU's instances, so each of Vulkan's is a draw.
   * @param {Quads} quads @param {number} count @param {number} instanceCount @param {number} first @param {number} firstInstance
   */
  #drawPoints({ vertexCount, perInstance }, count, instanceCount, first, firstInstance) {
    /** @param {number} instance */
    const moveTo = (instance) => {
      for (const { slot, stride } of perInstance) {
        if (!this.#vertexBuffers[slot]) throw new TypeError(`no vertex buffer is set at slot ${slot}`);
        const { buffer, offset, size } = this.#vertexBuffers[slot];
        this.native.setVertexBuffer(slot, buffer, offset + instance * stride, Math.max(0, size - instance * stride));
      }
    };
    for (let instance = firstInstance; instance < firstInstance + instanceCount; instance++) {
      this.#prepare({ baseVertex: first, baseInstance: instance });
      moveTo(instance);
      this.native.draw(vertexCount, count, 0, first);
    }
    moveTo(0);
  }
}
