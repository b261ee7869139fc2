// Two 32-bit channels become four.
// options: --target compatibility
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, rg32f) uniform writeonly image2D image_rg32f;
layout(binding = 1, rg32ui) uniform writeonly uimage2D image_rg32ui;
layout(binding = 2, rg32i) uniform writeonly iimage2D image_rg32i;

void main() {
  ivec2 at = ivec2(LANE, 1);
  vec4 value = F4(0) * 1.5;
  imageStore(image_rg32f, at, value);
  imageStore(image_rg32ui, at, uvec4(U(0), U(1), U(2), U(3)) % 256);
  imageStore(image_rg32i, at, ivec4(I(0), I(1), I(2), I(3)) >> 24);
}
