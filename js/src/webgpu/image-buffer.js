// Storage images that live in buffers: four words of size, then the texels as WebGPU's copies lay them out.
/** @import * as api from './index.js' */
import { describeValue } from './errors.js';
import { asBytes, BUFFER, COPYABLE, roundUp } from './resources.js';

const FIRST_TEXEL = 256;
const ROW_ALIGNMENT = 256;

/** @param {string} format */
function texelBytesOf(format) {
  if (/^(rg11b10ufloat|rgb10a2u(norm|int))$/.test(format)) return 4;
  const [, channels, bits] = /^(r|rg|rgba|bgra)(8|16|32)([us]norm|[us]int|float)$/.exec(format) ?? [];
  if (!channels) throw new TypeError(`${describeValue(format)} is not the format of a storage image`);
  return (channels.length * Number(bits)) / 8;
}

/** @param {api.Encoder | GPUCommandEncoder} encoder */
const nativeOf = (encoder) => ('native' in encoder ? encoder.native : encoder);

/** @implements {api.ImageBuffer} */
export class ImageBuffer {
  #device;
  #rowBytes;

  /** @param {GPUDevice} device @param {Parameters<typeof api.createImageBuffer>[1]} options */
  constructor(device, { format, size, label = 'image buffer' }) {
    if (!Array.isArray(size) || ![1, 2, 3].includes(size.length) || !size.every((side) => Number.isInteger(side) && side > 0)) {
      throw new TypeError('the size of an image buffer is an array of one to three positive integers');
    }
    const [width, height = 1, depth = 1] = size;
    this.#device = device;
    this.#rowBytes = width * texelBytesOf(format);
    this.format = format;
    this.size = /** @type {const} */ ([width, height, depth]);
    this.layout = { offset: FIRST_TEXEL, bytesPerRow: roundUp(this.#rowBytes, ROW_ALIGNMENT), rowsPerImage: height };
    const total = FIRST_TEXEL + this.layout.bytesPerRow * height * depth;
    const most = Math.min(device.limits.maxStorageBufferBindingSize, device.limits.maxBufferSize);
    if (total > most) throw new RangeError(`the image takes ${total} bytes, and this device binds at most ${most}`);
    this.buffer = device.createBuffer({ label, size: total, usage: BUFFER.STORAGE | COPYABLE });
    device.queue.writeBuffer(this.buffer, 0, Uint32Array.of(...this.size, this.layout.bytesPerRow));
  }

  /** @param {api.Bytes} texels */
  write(texels) {
    const bytes = asBytes(texels), rows = this.size[1] * this.size[2], rowBytes = this.#rowBytes;
    if (bytes.length !== rows * rowBytes) throw new RangeError(`the image has ${rows * rowBytes} bytes of texels, not ${bytes.length}`);
    const padded = new Uint8Array(rows * this.layout.bytesPerRow);
    for (let row = 0; row < rows; row++) padded.set(bytes.subarray(row * rowBytes, (row + 1) * rowBytes), row * this.layout.bytesPerRow);
    this.#device.queue.writeBuffer(this.buffer, FIRST_TEXEL, padded);
  }

  /** @param {api.Encoder | GPUCommandEncoder} encoder @param {GPUTexture} texture */
  copyFromTexture(encoder, texture, mipLevel = 0) {
    nativeOf(encoder).copyTextureToBuffer(this.#level(texture, mipLevel), { buffer: this.buffer, ...this.layout }, this.size);
  }

  /** @param {api.Encoder | GPUCommandEncoder} encoder @param {GPUTexture} texture */
  copyToTexture(encoder, texture, mipLevel = 0) {
    nativeOf(encoder).copyBufferToTexture({ buffer: this.buffer, ...this.layout }, this.#level(texture, mipLevel), this.size);
  }

  /** WebGPU would copy the bytes of any format. @param {GPUTexture} texture @param {number} mipLevel */
  #level(texture, mipLevel) {
    if (texture.format.replace('-srgb', '') !== this.format) throw new TypeError(`the image is ${this.format}, but the texture is ${texture.format}`);
    return { texture, mipLevel };
  }
}

/** @type {typeof api.createImageBuffer} */
export const createImageBuffer = (device, options) => new ImageBuffer(device, options);
