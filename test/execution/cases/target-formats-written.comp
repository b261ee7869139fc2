// What stands in for a format holds only its values, and nothing in further channels.
// options: --target core --limit maxStorageTexturesPerShaderStage=8
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, r8) uniform writeonly image2D image_r8;
layout(binding = 1, rg8_snorm) uniform writeonly image2D image_rg8_snorm;
layout(binding = 2, rg16f) uniform writeonly image2D image_rg16f;
layout(binding = 3, r16) uniform writeonly image2D image_r16;
layout(binding = 4, rgba16_snorm) uniform writeonly image2D image_rgba16_snorm;
layout(binding = 5, rg8ui) uniform writeonly uimage2D image_rg8ui;
layout(binding = 6, r16i) uniform writeonly iimage2D image_r16i;

void main() {
  ivec2 at = ivec2(LANE, 1);
  vec4 value = F4(0) * 1.5;
  imageStore(image_r8, at, value);
  imageStore(image_rg8_snorm, at, value);
  imageStore(image_rg16f, at, value);
  imageStore(image_r16, at, value);
  imageStore(image_rgba16_snorm, at, value);
  imageStore(image_rg8ui, at, uvec4(U(0), U(1), U(2), U(3)) % 256);
  imageStore(image_r16i, at, ivec4(I(0), I(1), I(2), I(3)) >> 24);
}
