// Depth is blended too, also as layers, while comparisons and gathers stay the sampler's work.
// options: --texture 0:0=linear --texture 0:0=depth --texture 0:1=linear --texture 0:1=depth --texture 0:1=layers
// options: --texture 0:2=linear
// also: --target compatibility
// driver: lavapipe
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform sampler2D depth;
layout(binding = 1) uniform sampler2D depths[3];
layout(binding = 2) uniform sampler2DShadow shadow;

void main() {
  put(textureLod(depth, F2(0), 0).x);
  put(textureLodOffset(depth, F2(1), F(3) * 2, ivec2(2, -1)).x);
  put(textureLod(depths[2], F2(4), 0.5).x);
  put(textureGather(depth, F2(5)));
  put(textureGather(shadow, F2(2), F(4)));
}
