// Seeded contents for buffers, attributes, textures and samplers.
import { ENCODINGS, viewOf } from './numbers.mjs';

// Shaders disagree on what is plausible: some need positive numbers, some need both signs, and an integer may be an
// index, a count or a mode. So each round draws from other ranges, and a module needs only one that suits it.
export const ROUNDS = [
  { floats: [0.1, 1], integers: [1, 1], vertexCount: 3, firstVertex: 0, instance: 0 },
  { floats: [-1, 1], integers: [0, 3], vertexCount: 4, firstVertex: 0, instance: 1 },
  { floats: [0.2, 3], integers: [2, 3], vertexCount: 6, firstVertex: 0, instance: 2 },
  { floats: [0.02, 0.6], integers: [0, 0], vertexCount: 2, firstVertex: 1, instance: 1 },
  { floats: [-2, 2.5], integers: [0, 2], vertexCount: 8, firstVertex: 2, instance: 0 },
  { floats: [0.3, 1.3], integers: [3, 7], vertexCount: 8, firstVertex: 0, instance: 3 },
  { floats: [-0.3, 1], integers: [0, 2], signed: [-3, 3], vertexCount: 8, firstVertex: 0, instance: 1 },
  { floats: [0.05, 1], integers: [8, 40], vertexCount: 8, firstVertex: 0, instance: 0 },
];

// For programs that are defined on any input. Small whole floats keep their arithmetic exact.
export const FULL_RANGE_ROUNDS = Array(2).fill({
  ...ROUNDS[1],
  floats: [-8, 8],
  integers: [0, 2 ** 32 - 1],
  fullRange: true,
});

function fieldValue({ encoding, diagonal, isHighWord, isPadding, fixed }, round, random) {
  if (fixed !== undefined) return fixed;
  // Any four bytes of this padding make a moderate float and a huge integer, so reading it shows.
  if (isPadding) return random.integer(0x3e, 0x40);
  if (ENCODINGS[encoding].scalar === 'sint' && round.signed) return random.integer(...round.signed);
  if (ENCODINGS[encoding].scalar !== 'float')
    return isHighWord && !round.fullRange ? 0 : random.integer(...round.integers);
  if (round.fullRange) return random.integer(...round.floats);
  if (diagonal === undefined) return random.real(...round.floats);
  // Near the identity, so that it can be inverted and keeps w positive, but unlike its transpose.
  return diagonal ? random.real(0.8, 1.3) : random.real(round.floats[0] < 0 ? -0.25 : 0, 0.25);
}

export function fill({ size, fields }, round, random) {
  const bytes = new Uint8Array(size),
    view = viewOf(bytes);
  for (const field of fields) ENCODINGS[field.encoding].write(view, field.offset, fieldValue(field, round, random));
  return bytes;
}

// A smooth wave in each channel of each layer or sample, lifted a little at each level. Drivers may round the filter
// weights and the level differently, and over noise that would make them disagree.
export function texels({ format, levels, size, samples, view: dimension }, round, random) {
  const slices = size[2] * samples;
  const { scalar, bytes: width, write } = ENCODINGS[format.encoding];
  const { offset: lastOffset, bytes: lastBytes } = levels.at(-1);
  const bytes = new Uint8Array(lastOffset + lastBytes),
    view = viewOf(bytes);
  const phases = Array.from({ length: 2 * format.channels * slices }, () => random.real(0, 1));
  const wave = (position, phase) => Math.sin(2 * Math.PI * (position + phases[phase]));
  let offset = 0;
  levels.forEach(({ extent: [columns, rows, depth] }, level) => {
    for (let index = 0; index < columns * rows * depth * samples; index++) {
      const x = ((index % columns) + 0.5) / columns,
        y = ((Math.floor(index / columns) % rows) + 0.5) / rows;
      const slice = Math.floor(index / (columns * rows));
      const [layer, z] = dimension === '3d' ? [0, (slice + 0.5) / depth] : [slice, 0];
      for (let channel = 0; channel < format.channels; channel++, offset += width) {
        const phase = 2 * (layer * format.channels + channel);
        const value =
          0.47 + (0.25 * wave(x + z, phase) + 0.2 * wave(y - z, phase + 1)) / (1 + level / 2) + 0.04 * level;
        write(view, offset, scalar === 'float' ? value : random.integer(round.integers[0], round.integers[1] + 3));
      }
    }
  });
  return bytes;
}

const ADDRESS_MODES = ['repeat', 'mirror-repeat', 'clamp-to-edge'];

// Consecutive numbers give samplers that differ in filter and in addressing; 18 in a row are all distinct.
export function samplerState(number, { compares, nearestOnly, linearOnly }) {
  const filter = (number % 2 || nearestOnly) && !linearOnly ? 'nearest' : 'linear';
  const mode = (index) => ADDRESS_MODES[index % 3];
  return {
    magFilter: filter,
    minFilter: filter,
    mipmapFilter: filter,
    addressModeU: mode(number),
    addressModeV: mode(number + Math.floor(number / 3) + 1),
    addressModeW: mode(number + 2),
    compare: compares ? ['less', 'greater'][(number >> 1) % 2] : undefined,
  };
}
