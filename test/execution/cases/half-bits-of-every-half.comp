// Each half, the tie above it and the floats next to that are stored as the nearest half; so are the extremes.
// target: vulkan1.2
#version 460
#extension GL_GOOGLE_include_directive : require
#include "bytes.glsl"

#ifdef REFERENCE
// By integers alone.
uint stored(uint bits) {
  uint sign = bits >> 31 << 15, exponent = bits >> 23 & 255, fraction = bits & 0x7fffff;
  if (exponent == 255 && fraction != 0) return 0x7e00;
  if (exponent > 142) return sign | 0x7c00;
  if (exponent < 102) return sign;
  uint dropped = exponent < 113 ? 126 - exponent : 13, whole = fraction | 0x800000;
  uint kept = whole >> dropped, rest = whole - (kept << dropped), tie = 1u << dropped - 1;
  if (rest > tie || (rest == tie && kept % 2 == 1)) kept++;
  return sign | kept + (exponent < 113 ? 0 : exponent - 113 << 10);
}
#endif

layout(binding = 0) buffer Halves { float16_t halves[2 * LANES]; };
layout(binding = 0) buffer Words { uint words[LANES]; };

#ifndef REFERENCE
uint stored(uint bits) {
  halves[2 * LANE] = float16_t(uintBitsToFloat(bits));
  uint result = words[LANE] & 0xffff;
  return (result & 0x7fff) > 0x7c00 ? 0x7e00 : result;
}
#endif

// The float that a half without a sign stands for; 65536 for the infinity.
uint widened(uint size) {
  return size < 0x400 ? floatBitsToUint(float(size) / 16777216.0) : (size << 13) + 0x38000000;
}

void main() {
  uint sum = 0;
  for (uint size = LANE; size < 0x7c00; size += LANES) {
    uint exact = widened(size);
    uint tie = floatBitsToUint((uintBitsToFloat(exact) + uintBitsToFloat(widened(size + 1))) / 2);
    uint cases[] = {exact, tie - 1, tie, tie + 1};
    for (uint i = 0; i < 8; i++) sum = sum * 31 + stored(cases[i / 2] | i << 31);
  }
  put(sum);
  const uint extremes[] = {1, 0x7fffff, 0x800000, 0x47800000, 0x7f7fffff, 0x7f800000, 0x7f800001, 0x7fffffff};
  put(uvec3(stored(extremes[LOCAL] | LANE / 8 << 31), stored(0x7fc00000 | U(0)), stored(U(1))));
  words[LANE] = sum;
}
