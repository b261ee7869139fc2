// What stands in for a format reads as it does.
// options: --target core --limit maxStorageTexturesPerShaderStage=8
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, r8) uniform readonly image2D image_r8;
layout(binding = 1, rg8_snorm) uniform readonly image2D image_rg8_snorm;
layout(binding = 2, rg16f) uniform readonly image2D image_rg16f;
layout(binding = 3, r16) uniform readonly image2D image_r16;
layout(binding = 4, rgba16_snorm) uniform readonly image2D image_rgba16_snorm;
layout(binding = 5, rg8ui) uniform readonly uimage2D image_rg8ui;
layout(binding = 6, r16i) uniform readonly iimage2D image_r16i;

void main() {
  ivec2 at = ivec2(LANE, 1);
  put(imageLoad(image_r8, at));
  put(imageLoad(image_rg8_snorm, at));
  put(imageLoad(image_rg16f, at));
  put(imageLoad(image_r16, at));
  put(imageLoad(image_rgba16_snorm, at));
  put(imageLoad(image_rg8ui, at));
  put(imageLoad(image_r16i, at));
}
