// Where a wider storage format stands in, WebGPU gets the same values in that format, and Vulkan keeps the shader's.
import { ENCODINGS, formatNamed, viewOf } from './numbers.mjs';
import { imageShape, resourceKey } from './resources.mjs';
import { Different } from './verdicts.mjs';

// A float holds a normalized integer only to its own precision.
const FLOAT_ERROR = 2 ** -22;

/** @returns {Map<string, {source: object, image: object}>} By key, the shader's format and the image to create. */
export function replacedImages(plan, entries) {
  const replaced = new Map();
  for (const { source, storageTexture } of entries.filter((entry) => entry.source.format)) {
    const format = formatNamed(storageTexture.format);
    // One entry stands for all layers.
    const isMeant = (resource) => resource.key === resourceKey({ element: resource.element, ...source });
    for (const { key, image } of plan.resources.filter(isMeant))
      replaced.set(key, { source: image.format, image: imageShape(format, image.view, image.size) });
  }
  return replaced;
}

/**
 * Throws if a value would change, since a shader that sampled the wider image would see the difference.
 * @param {Uint8Array} bytes
 * @param {object} from
 * @param {object} to
 */
export function transcode(bytes, from, to) {
  const count = bytes.length / from.texelBytes,
    result = new Uint8Array(count * to.texelBytes);
  const [input, output] = [bytes, result].map(viewOf);
  const offsetOf = (format, texel, channel) => texel * format.texelBytes + channel * ENCODINGS[format.encoding].bytes;
  const read = (view, format, texel, channel) =>
    channel < format.channels
      ? ENCODINGS[format.encoding].read(view, offsetOf(format, texel, channel))
      : Number(channel === 3);
  for (let texel = 0; texel < count; texel++) {
    for (let channel = 0; channel < 4; channel++) {
      const value = read(input, from, texel, channel);
      if (channel < to.channels) ENCODINGS[to.encoding].write(output, offsetOf(to, texel, channel), value);
      if (Math.abs(read(output, to, texel, channel) - value) > FLOAT_ERROR)
        throw new Different(`channel ${channel} of the ${from.name} image is ${value}, which ${to.name} cannot hold`);
    }
  }
  return result;
}
