// Indices that are known multiples, plus constants of either sign, fill words.
// inputs: whole
// lacks: atomic
// also: --target core
#version 460
#extension GL_GOOGLE_include_directive : require
#include "bytes.glsl"

layout(binding = 0) buffer Shorts { uint16_t shorts[2 * LANES]; float16_t halves[2 * LANES]; };
layout(binding = 1) buffer Bytes { uint8_t bytes[8 * LANES]; };

void main() {
  uint i = LANE;
  shorts[2 * i] = SHORT(0); shorts[2 * i + 1] = SHORT(1);
  halves[(i << 1) + 1] = float16_t(F(0)); halves[i << 1] = float16_t(F(1));
  int end = int(i + 1) * 8;
  bytes[end + -1] = BYTE(2); bytes[end + -2] = BYTE(3); bytes[end + -3] = BYTE(4); bytes[end + -4] = BYTE(5);
}
