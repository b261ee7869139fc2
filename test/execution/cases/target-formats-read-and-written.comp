// Only 32-bit channels can be both, so each store must round.
// options: --target core --limit maxStorageTexturesPerShaderStage=8
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, r8) uniform image2D image_r8;
layout(binding = 1, r8_snorm) uniform image2D image_r8_snorm;
layout(binding = 2, r16f) uniform image2D image_r16f;
layout(binding = 3, r16) uniform image2D image_r16;
layout(binding = 4, r16_snorm) uniform image2D image_r16_snorm;
layout(binding = 5, r8ui) uniform uimage2D image_r8ui;
layout(binding = 6, r8i) uniform iimage2D image_r8i;
layout(binding = 7, r16ui) uniform uimage2D image_r16ui;

void main() {
  ivec2 at = ivec2(LANE, 1);
  vec4 value = F4(0) * 1.5;
  put(imageLoad(image_r8, at));
  imageStore(image_r8, at, value);
  put(imageLoad(image_r8_snorm, at));
  imageStore(image_r8_snorm, at, value);
  put(imageLoad(image_r16f, at));
  imageStore(image_r16f, at, value);
  put(imageLoad(image_r16, at));
  imageStore(image_r16, at, value);
  put(imageLoad(image_r16_snorm, at));
  imageStore(image_r16_snorm, at, value);
  put(imageLoad(image_r8ui, at));
  imageStore(image_r8ui, at, uvec4(U(0), U(1), U(2), U(3)) % 256);
  put(imageLoad(image_r8i, at));
  imageStore(image_r8i, at, ivec4(I(0), I(1), I(2), I(3)) >> 24);
  put(imageLoad(image_r16ui, at));
  imageStore(image_r16ui, at, uvec4(U(0), U(1), U(2), U(3)) % 256);
}
