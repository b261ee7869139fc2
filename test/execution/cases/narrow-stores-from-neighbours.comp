// Invocations store to different bytes of one word, and many store one value to one byte.
// has: atomicXor
#version 460
#extension GL_GOOGLE_include_directive : require
#include "bytes.glsl"

layout(binding = 0) buffer Parts { uint8_t bytes[LANES]; int16_t shorts[LANES]; uint8_t flags[8]; };

void main() {
  bytes[LANE] = BYTE(0);
  if (U(1) % 4 != 0) shorts[LANE ^ 1] = int16_t(I(2));
  flags[1] = uint8_t(inputs.words[0][0]);
  if (U(3) % 2 == 0) flags[2] = uint8_t(0xa5u);
  flags[4 + LANE % 3] = uint8_t(LANE % 3 + 1);
}
