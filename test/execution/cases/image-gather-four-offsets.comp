// Each of four offsets gives one texel.
// driver: lavapipe
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform sampler2D colours;
layout(binding = 1) uniform sampler2DShadow shadow;
const ivec2 OFFSETS[4] = ivec2[](ivec2(0, 0), ivec2(-8, 7), ivec2(3, -1), ivec2(1, 5));

void main() {
  vec2 uv = (floor(F2(0) * 16) + 0.25) / 16;
  put(textureGatherOffsets(colours, uv, OFFSETS, 2));
#ifdef REFERENCE
  // Debian's lavapipe leaves out the comparison.
  for (int i = 0; i < 4; i++) put(textureGatherOffset(shadow, uv, 0.5, OFFSETS[i]).w);
#else
  put(textureGatherOffsets(shadow, uv, 0.5, OFFSETS));
#endif
}
