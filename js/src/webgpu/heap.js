// Heaps: the buffers that device addresses point into. An address has the heap's index plus 1 in its high word.
import { describeValue } from './errors.js';
import { asBytes, BUFFER, COPYABLE, roundUp } from './resources.js';

const MOST_HEAPS = 16;
const MOST_BYTES = 2047 * 2 ** 20;

/** @param {GPUDevice} device @param {number} index @param {number} size */
function checkHeap({ limits }, index, size) {
  if (!Number.isInteger(index) || index < 0 || index >= MOST_HEAPS) {
    throw new RangeError(`the index of a heap is from 0 to ${MOST_HEAPS - 1}, not ${describeValue(index)}`);
  }
  const most = Math.min(MOST_BYTES, limits.maxStorageBufferBindingSize, limits.maxBufferSize);
  if (!(size > 0 && size <= most && size % 4 === 0)) {
    throw new RangeError(`the size of a heap is a multiple of 4, up to ${most} on this device, not ${describeValue(size)}`);
  }
}

/** @type {typeof import('./index.js').createHeap} */
export function createHeap(device, { index = 0, ...options }) {
  const size = 'buffer' in options ? options.buffer.size : options.size;
  checkHeap(device, index, size);
  const buffer = 'buffer' in options ? options.buffer
    : device.createBuffer({ label: options.label ?? `heap ${index}`, size, usage: BUFFER.STORAGE | COPYABLE | (options.usage ?? 0) });
  if (!(buffer.usage & BUFFER.STORAGE)) throw new TypeError('a heap takes a buffer with the usage STORAGE');
  const base = BigInt(index + 1) << 32n;
  let used = 0;

  /** @param {number} offset */
  function addressOf(offset) {
    if (!(Number.isInteger(offset) && offset >= 0 && offset <= size)) throw new RangeError(`heap ${index} has no offset ${offset}`);
    return base + BigInt(offset);
  }

  /** @param {bigint} address */
  function offsetOf(address) {
    const offset = Number(BigInt(address) - base);
    if (offset < 0 || offset > size) throw new RangeError(`the address 0x${address.toString(16)} is not in heap ${index}`);
    return offset;
  }

  /** @param {bigint} address @param {import('./index.js').Bytes} contents */
  function write(address, contents) {
    const offset = offsetOf(address), bytes = asBytes(contents);
    if (offset % 4 || bytes.length % 4) throw new RangeError('WebGPU writes whole words: the address and the size must be multiples of 4');
    if (offset + bytes.length > size) throw new RangeError(`${bytes.length} bytes at offset ${offset} pass the end of heap ${index}`);
    device.queue.writeBuffer(buffer, offset, /** @type {Uint8Array<ArrayBuffer>} */ (bytes));
  }

  /** @type {import('./index.js').Heap['allocate']} */
  function allocate(contents, alignment = 16) {
    const length = typeof contents === 'number' ? contents : asBytes(contents).length;
    if (!Number.isInteger(length) || length < 0) throw new RangeError(`cannot allocate ${length} bytes`);
    if (!Number.isInteger(Math.log2(alignment))) throw new RangeError(`an alignment is a power of 2, not ${alignment}`);
    const offset = roundUp(used, alignment), padded = roundUp(length, 4);
    if (offset + padded > size) throw new RangeError(`heap ${index} has no room for ${length} bytes: ${used} of ${size} are taken`);
    used = offset + padded;
    if (typeof contents !== 'number') {
      const words = new Uint8Array(padded);
      words.set(asBytes(contents));
      write(addressOf(offset), words);
    }
    return addressOf(offset);
  }

  return { index, buffer, allocate, write, addressOf, offsetOf, reset: () => void (used = 0) };
}
