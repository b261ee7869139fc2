// How numbers are stored: the scalar encodings, and the texel formats made of them.

function halfToNumber(bits) {
  const exponent = (bits >> 10) & 31,
    fraction = bits & 1023,
    sign = bits & 0x8000 ? -1 : 1;
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return sign * (exponent ? (1024 + fraction) * 2 ** (exponent - 25) : fraction * 2 ** -24);
}

// Only for the moderate values that inputs have.
function numberToHalf(value) {
  const magnitude = Math.abs(value),
    exponent = Math.max(Math.floor(Math.log2(magnitude)), -14);
  return (value < 0 ? 0x8000 : 0) + ((exponent + 14) << 10) + Math.round(magnitude * 2 ** (10 - exponent));
}

function encoding(accessor, scalar, bytes, { decode = Number, encode = (value) => value, ...tolerance } = {}) {
  return {
    scalar,
    bytes,
    relative: 0,
    absolute: 0,
    ...tolerance,
    read: (view, offset) => decode(view[`get${accessor}`](offset, true)),
    write: (view, offset, value) => view[`set${accessor}`](offset, encode(value), true),
  };
}

// Rounding to a normalized integer may go either way, so one step is tolerated.
const normalized = (accessor, bytes, scale) =>
  encoding(accessor, 'float', bytes, {
    decode: (value) => Math.max(value / scale, -1),
    encode: (value) => Math.round(value * scale),
    absolute: 1.01 / scale,
  });

// `relative` and `absolute` add up to the tolerance within which two results are the same.
export const ENCODINGS = {
  float16: encoding('Uint16', 'float', 2, {
    decode: halfToNumber,
    encode: numberToHalf,
    relative: 2e-3,
    absolute: 1e-4,
  }),
  float32: encoding('Float32', 'float', 4, { relative: 1e-4, absolute: 1e-5 }),
  float64: encoding('Float64', 'float', 8, { relative: 1e-4, absolute: 1e-5 }),
  sint8: encoding('Int8', 'sint', 1),
  sint16: encoding('Int16', 'sint', 2),
  sint32: encoding('Int32', 'sint', 4),
  uint8: encoding('Uint8', 'uint', 1),
  uint16: encoding('Uint16', 'uint', 2),
  uint32: encoding('Uint32', 'uint', 4),
  unorm8: normalized('Uint8', 1, 255),
  snorm8: normalized('Int8', 1, 127),
  unorm16: normalized('Uint16', 2, 65535),
  snorm16: normalized('Int16', 2, 32767),
};

// WebGPU's name, SPIR-V's name, VkFormat, channels, encoding. Formats with channels of unequal size are missing.
export const FORMATS = [
  ['r8unorm', 'R8', 9, 1, 'unorm8'],
  ['r8snorm', 'R8Snorm', 10, 1, 'snorm8'],
  ['r8uint', 'R8ui', 13, 1, 'uint8'],
  ['r8sint', 'R8i', 14, 1, 'sint8'],
  ['rg8unorm', 'Rg8', 16, 2, 'unorm8'],
  ['rg8snorm', 'Rg8Snorm', 17, 2, 'snorm8'],
  ['rg8uint', 'Rg8ui', 20, 2, 'uint8'],
  ['rg8sint', 'Rg8i', 21, 2, 'sint8'],
  ['rgba8unorm', 'Rgba8', 37, 4, 'unorm8'],
  ['rgba8snorm', 'Rgba8Snorm', 38, 4, 'snorm8'],
  ['rgba8uint', 'Rgba8ui', 41, 4, 'uint8'],
  ['rgba8sint', 'Rgba8i', 42, 4, 'sint8'],
  ['r16unorm', 'R16', 70, 1, 'unorm16'],
  ['r16snorm', 'R16Snorm', 71, 1, 'snorm16'],
  ['r16uint', 'R16ui', 74, 1, 'uint16'],
  ['r16sint', 'R16i', 75, 1, 'sint16'],
  ['r16float', 'R16f', 76, 1, 'float16'],
  ['rg16unorm', 'Rg16', 77, 2, 'unorm16'],
  ['rg16snorm', 'Rg16Snorm', 78, 2, 'snorm16'],
  ['rg16uint', 'Rg16ui', 81, 2, 'uint16'],
  ['rg16sint', 'Rg16i', 82, 2, 'sint16'],
  ['rg16float', 'Rg16f', 83, 2, 'float16'],
  ['rgba16unorm', 'Rgba16', 91, 4, 'unorm16'],
  ['rgba16snorm', 'Rgba16Snorm', 92, 4, 'snorm16'],
  ['rgba16uint', 'Rgba16ui', 95, 4, 'uint16'],
  ['rgba16sint', 'Rgba16i', 96, 4, 'sint16'],
  ['rgba16float', 'Rgba16f', 97, 4, 'float16'],
  ['r32uint', 'R32ui', 98, 1, 'uint32'],
  ['r32sint', 'R32i', 99, 1, 'sint32'],
  ['r32float', 'R32f', 100, 1, 'float32'],
  ['rg32uint', 'Rg32ui', 101, 2, 'uint32'],
  ['rg32sint', 'Rg32i', 102, 2, 'sint32'],
  ['rg32float', 'Rg32f', 103, 2, 'float32'],
  ['rgba32uint', 'Rgba32ui', 107, 4, 'uint32'],
  ['rgba32sint', 'Rgba32i', 108, 4, 'sint32'],
  ['rgba32float', 'Rgba32f', 109, 4, 'float32'],
  ['depth16unorm', undefined, 124, 1, 'unorm16'],
  ['depth32float', undefined, 126, 1, 'float32'],
].map(([name, spirv, vulkan, channels, encoding]) => ({
  name,
  spirv,
  vulkan,
  channels,
  encoding,
  texelBytes: channels * ENCODINGS[encoding].bytes,
}));

export const formatNamed = (name) => FORMATS.find((format) => format.name === name);

export const viewOf = (bytes) => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
