// Specialization constants give a texel offset, which WGSL needs as a constant, and a coordinate.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(constant_id = 0) const int CHANNEL = 1;
layout(constant_id = 1) const int SHIFT = -3;
layout(binding = 0) uniform sampler2D colours;
layout(binding = 1) uniform isampler2D one_level;
int level = 1, layer = 0;

void main() {
  put(textureLodOffset(colours, F2(2), level, ivec2(SHIFT, 2)));
  put(texelFetch(one_level, ivec2(CHANNEL, U(0) % 4), level + layer) + CHANNEL * SHIFT);
}
