// Images that a host keeps in another shape than Vulkan does (docs/host.md): in a buffer, or as layers of one texture.
import { concatenate } from '../webgpu/wire.mjs';
import { imageShape, resourceKey } from './resources.mjs';

const HEADER_BYTES = 256;
const ROW_ALIGNMENT = 256;

/**
 * @typedef {object} Hosted
 * @property {string[]} keys Of Vulkan's images. The first also names what WebGPU binds.
 * @property {object} [image] The shape of that, if it is a texture.
 * @property {(images: Uint8Array[]) => Uint8Array} pack
 * @property {(bytes: Uint8Array) => Uint8Array[]} unpack
 */

/** @returns {Hosted} */
function inBuffer({ key, image: { size, format } }) {
  const rowBytes = size[0] * format.texelBytes,
    pitch = Math.ceil(rowBytes / ROW_ALIGNMENT) * ROW_ALIGNMENT;
  const starts = Array.from({ length: size[1] * size[2] }, (_, row) => HEADER_BYTES + row * pitch);
  return {
    keys: [key],
    pack([texels]) {
      // Noise between the rows shows a read that misses its texel.
      const bytes = new Uint8Array(HEADER_BYTES + starts.length * pitch).fill(0x3f);
      bytes.set(new Uint8Array(Uint32Array.of(...size, pitch).buffer));
      starts.forEach((start, row) => bytes.set(texels.subarray(row * rowBytes, (row + 1) * rowBytes), start));
      return bytes;
    },
    unpack: (bytes) => [concatenate(starts.map((start) => bytes.subarray(start, start + rowBytes)))],
  };
}

/** @returns {Hosted} */
function asLayers(elements) {
  const { format, size, levels } = elements[0].image;
  return {
    keys: elements.map(({ key }) => key),
    image: imageShape(format, '2d-array', [size[0], size[1], elements.length], levels.length),
    pack: (images) =>
      concatenate(levels.flatMap(({ offset, bytes }) => images.map((each) => each.subarray(offset, offset + bytes)))),
    unpack: (bytes) => elements.map((_, layer) => bytes.slice(layer * levels[0].bytes, (layer + 1) * levels[0].bytes)),
  };
}

/** @returns {Hosted[]} */
function hostedImages({ entries, resources }, plan) {
  const resourceAt = (key) => resources.find((resource) => resource.key === key);
  const buffers = entries.filter(({ source }) => source?.role === 'image-buffer').map(({ key }) => resourceAt(key));
  const arrays = plan.resources
    .filter(({ isLayered, image, element }) => isLayered && image && element === 0)
    .map((first) =>
      plan.resources
        .filter((other) => resourceKey({ ...other, element: 0 }) === first.key)
        .map(({ key }) => resourceAt(key)),
    );
  return [...buffers.map(inBuffer), ...arrays.map(asLayers)];
}

/**
 * Changes the job's images to the shapes that the WGSL binds.
 * @returns {(outputs: Map<string, Uint8Array>) => void} Changes a round's outputs back.
 */
export function hostImages(job, plan) {
  const hosted = hostedImages(job, plan);
  for (const { keys, image, pack } of hosted) {
    job.resources.find(({ key }) => key === keys[0]).image = image;
    for (const { contents } of job.rounds) contents.set(keys[0], pack(keys.map((key) => contents.get(key))));
  }
  return (outputs) => {
    for (const { keys, unpack } of hosted.filter(({ keys }) => outputs.has(keys[0])))
      unpack(outputs.get(keys[0])).forEach((bytes, index) => outputs.set(keys[index], bytes));
  };
}
