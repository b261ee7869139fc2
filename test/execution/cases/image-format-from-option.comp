// --storage-format supplies what the images do not declare.
// options: --storage-format 0:0=rgba8snorm --storage-format 0:1=rg32uint
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifdef REFERENCE
layout(binding = 0, rgba8_snorm) writeonly uniform image2D colours;
layout(binding = 1, rg32ui) writeonly uniform uimage2DArray pairs;
#else
layout(binding = 0) writeonly uniform image2D colours;
layout(binding = 1) writeonly uniform uimage2DArray pairs;
#endif

void main() {
  imageStore(colours, ivec2(LANE, 3), F4(0));
  imageStore(pairs, ivec3(LANE, 1, U(0) % 4), uvec4(U(1), U(2), U(3), U(4)));
}
