// Memory for what changes with each draw. A buffer cannot be rewritten within a pass, so each value gets a range of its own.
import { BUFFER, oncePer, roundUp } from './resources.js';

const CHUNK_BYTES = 1 << 18;

/**
 * @typedef {{ buffer: GPUBuffer, bytes: Uint8Array<ArrayBuffer>, used: number }} Chunk
 * @typedef {{ buffer: GPUBuffer, offset: number, size: number }} Range
 */

const idleChunks = oncePer(() => /** @type {Chunk[]} */ ([]));

/** The chunks of one encoder, so that encoders can be submitted in any order. */
export class Stream {
  /** @type {Chunk[]} */
  #chunks = [];
  #device;
  #alignment;

  /** @param {GPUDevice} device */
  constructor(device) {
    this.#device = device;
    this.#alignment = Math.max(device.limits.minUniformBufferOffsetAlignment, device.limits.minStorageBufferOffsetAlignment);
  }

  /**
   * @param {Uint8Array} bytes They are cut to `size`, or padded with zeros.
   * @param {number} size
   * @returns {Range}
   */
  append(bytes, size) {
    if (size > CHUNK_BYTES) throw new RangeError(`push constants can have ${CHUNK_BYTES} bytes, not ${size}`);
    let chunk = this.#chunks.at(-1);
    if (!chunk || chunk.used + size > CHUNK_BYTES) this.#chunks.push((chunk = this.#takeChunk()));
    const offset = chunk.used;
    chunk.bytes.fill(0, offset, offset + size).set(bytes.subarray(0, size), offset);
    chunk.used += roundUp(size, this.#alignment);
    return { buffer: chunk.buffer, offset, size };
  }

  upload() {
    for (const { buffer, bytes, used } of this.#chunks) this.#device.queue.writeBuffer(buffer, 0, bytes, 0, used);
  }

  /** For after the submission: the queue orders later uploads behind it, so there is no need to wait. */
  release() {
    idleChunks(this.#device).push(...this.#chunks.splice(0).reverse());
  }

  /** @returns {Chunk} */
  #takeChunk() {
    const usage = BUFFER.UNIFORM | BUFFER.STORAGE | BUFFER.COPY_DST;
    const chunk = idleChunks(this.#device).pop()
      ?? { buffer: this.#device.createBuffer({ label: 'push constants', size: CHUNK_BYTES, usage }), bytes: new Uint8Array(CHUNK_BYTES) };
    return { ...chunk, used: 0 };
  }
}
