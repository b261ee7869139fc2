// Storage images as layers are read, written and measured, also where a wider format stands in.
// options: --texture 0:0=layers --texture 0:1=layers
// options: --target core
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
#include "lanes.glsl"

layout(binding = 0, r32f) uniform image2D both[6];
layout(binding = 1, rg16ui) writeonly uniform uimage2D written[3];

void main() {
  ivec2 at = ivec2(LANE, U(0) % 8);
  put(imageLoad(both[GROUP_U(1) % 6], at));
  imageStore(both[GROUP_U(2) % 6], at, F4(0));
  imageStore(written[GROUP_U(3) % 3], at, uvec4(U(4), U(5), 0, 0) >> 16);
  put(imageSize(both[5]));
}
