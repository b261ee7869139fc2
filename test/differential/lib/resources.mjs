// Gives each descriptor of the SPIR-V a concrete buffer, image or sampler.
//
// The reflection is asked only what SPIR-V leaves to the host: whether a texture holds depth, whether a sampler
// compares or must not filter, which samplers an option has pooled, a format that the shader does not declare, and
// a buffer's trailing padding.
import { layoutOf } from './layout.mjs';
import { ENCODINGS, formatNamed, FORMATS } from './numbers.mjs';
import { NotJudged } from './verdicts.mjs';

export const TARGET_SIZE = [8, 8, 1];
const SAMPLED_SIZES = [
  [16, 8],
  [8, 16],
  [16, 16],
];
const LEVELS = 4;

// The samples of a multisampled image lie one whole image after another.
export function imageShape(format, view, size, levelCount = 1, samples = 1) {
  let offset = 0;
  const levels = Array.from({ length: levelCount }, (_, level) => {
    const extent = size.map((length, axis) => (axis < 2 || view === '3d' ? Math.max(1, length >> level) : length));
    const bytes = extent[0] * extent[1] * extent[2] * samples * format.texelBytes;
    offset += bytes;
    return { extent, bytes, offset: offset - bytes };
  });
  return { format, view, size, levels, samples };
}

// The layout of `count` texels, of which only the given channels are compared.
export function texelLayout(format, count, channels = [0, 1, 2, 3].slice(0, format.channels)) {
  const { encoding, texelBytes } = format;
  const fields = Array.from({ length: count }, (_, texel) =>
    channels.map((channel) => ({
      offset: texel * texelBytes + channel * ENCODINGS[encoding].bytes,
      encoding,
      name: `.${'rgba'[channel]}`,
    })),
  );
  return { size: count * texelBytes, fields: fields.flat() };
}

function formatOf(type, reflected) {
  if (reflected.some((entry) => entry.texture?.sampleType === 'depth')) return formatNamed('depth16unorm');
  if (type.multisampled) return formatNamed(`rgba16${type.scalar}`);
  if (type.dimension === 'subpass' || (!type.storage && type.dimension !== 'buffer'))
    return formatNamed(`rgba32${type.scalar}`);
  const [{ source, storageTexture, texelFormat } = {}] = reflected;
  const format =
    type.format === 'Unknown'
      ? formatNamed(source?.format ?? storageTexture?.format ?? texelFormat ?? `rgba32${type.scalar}`)
      : FORMATS.find(({ spirv }) => spirv === type.format);
  if (!format) throw new NotJudged('the WebGPU adapter lacks a feature', `the format ${type.format}`);
  return format;
}

function imageOf({ type }, format, ordinal, invocations) {
  const { dimension, arrayed, multisampled, storage } = type;
  if (multisampled && (arrayed || storage || format.name.startsWith('depth')))
    throw new NotJudged('a multisampled depth, storage or array image');
  // Twice the target, because some shaders give their own position as the offset to read at.
  if (dimension === 'subpass')
    return imageShape(format, '2d', [2 * TARGET_SIZE[0], 2 * TARGET_SIZE[1], 1], 1, multisampled ? 4 : 1);
  const view = arrayed ? `${dimension}-array` : dimension;
  if (dimension === 'cube') return imageShape(format, view, [8, 8, arrayed ? 24 : 6], storage ? 1 : LEVELS);
  // Large enough to fetch at an invocation's id.
  let [width, height] = SAMPLED_SIZES[ordinal % SAMPLED_SIZES.length];
  while (!storage && width < invocations[0]) width *= 2;
  while (!storage && height < invocations[1]) height *= 2;
  const size = [width, dimension === '1d' ? 1 : height, dimension === '3d' || arrayed ? 4 : 1];
  if (!storage)
    return imageShape(format, view, size, dimension === '1d' || multisampled ? 1 : LEVELS, multisampled ? 4 : 1);
  // Room for one texel an invocation, and for its neighbours.
  return imageShape(
    format,
    view,
    size.map((length, axis) => (length > 1 ? Math.max(length, invocations[axis] + 2) : 1)),
  );
}

export const leastBindingSize = (reflected) =>
  Math.max(0, ...reflected.map((entry) => entry.buffer?.minBindingSize ?? 0));

function describe(descriptor, reflected, ordinal, { runtimeLength, invocations }) {
  const { type } = descriptor;
  if (type.kind === 'struct') return { layout: layoutOf(type, runtimeLength, leastBindingSize(reflected)) };
  const uses = (kind) => reflected.some((entry) => entry.sampler?.type === kind);
  const linearOnly = reflected.some(({ isLinear }) => isLinear);
  const sampling = /sampler/.test(descriptor.descriptor)
    ? { compares: uses('comparison'), nearestOnly: uses('non-filtering'), linearOnly }
    : undefined;
  if (type.kind === 'sampler') return { sampling };
  const format = formatOf(type, reflected);
  if (type.dimension === 'buffer') return { texelFormat: format, layout: texelLayout(format, runtimeLength) };
  const image = imageOf(descriptor, format, ordinal, invocations);
  return {
    image,
    sampling,
    layout: type.storage ? texelLayout(format, image.size[0] * image.size[1] * image.size[2]) : undefined,
  };
}

export const resourceKey = ({ set, binding, element = 0 }) => `${set}:${binding}[${element}]`;

// One resource for each element of each descriptor.
export function resourcesOf(descriptors, entries, sizes) {
  let ordinal = 0;
  return descriptors.flatMap((descriptor) => {
    const { set, binding, count, attachmentIndex } = descriptor;
    const reflected = entries.filter(({ source }) => source.set === set && source.binding === binding);
    // One entry stands for the whole array, whose elements then have one size and one sampler.
    const isLayered = count !== 1 && reflected.some(({ source }) => source.element === undefined);
    if (!count && !isLayered) throw new NotJudged('a descriptor array of unknown length');
    const first = ordinal;
    return Array.from({ length: count || sizes.runtimeLength }, (_, element) => {
      const pooled = reflected.find(({ source }) => (source.element ?? 0) === element)?.pooledSampler;
      ordinal++;
      return {
        key: resourceKey({ set, binding, element }),
        set,
        binding,
        element,
        descriptor: descriptor.descriptor,
        attachment: attachmentIndex === undefined ? undefined : { role: 'input', index: attachmentIndex + element },
        isLayered,
        samplerKey: pooled ?? (isLayered ? resourceKey({ set, binding }) : undefined),
        isOutput: descriptor.descriptor.startsWith('storage'),
        ...describe(descriptor, reflected, isLayered ? first : first + element, sizes),
      };
    });
  });
}
