// WGSL samples a depth texture only at whole levels: fractions round, and those out of range are clamped.
// options: --texture 0:0=depth
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform sampler2D depth;

void main() {
  put(textureLod(depth, F2(0), float(I(0) % 6) + (U(1) % 2 == 0 ? 0.3 : 0.7)).x);
  put(textureLod(depth, F2(2), -2).x);
  put(textureLodOffset(depth, F2(4), 1, ivec2(-3, 2)).x);
}
