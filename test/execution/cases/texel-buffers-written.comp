// Storage texel buffers clamp, round and pack what is written.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, rgba8) uniform imageBuffer unsigned_colours;
layout(binding = 1, rgba8_snorm) uniform imageBuffer signed_colours;
layout(binding = 2, rgba16f) uniform imageBuffer halves;
layout(binding = 3, rgba8i) uniform iimageBuffer bytes;
layout(binding = 4, rg32f) uniform imageBuffer pairs;

void main() {
  int at = int(LANE);
  put(imageLoad(unsigned_colours, at)); put(imageLoad(bytes, at)); put(imageLoad(pairs, at));
  imageStore(unsigned_colours, at, F4(0));
  imageStore(signed_colours, at, F4(1));
  imageStore(halves, at, imageLoad(halves, at + 16) + F4(2));
  imageStore(bytes, at, ivec4(I(0), I(1), I(2), I(3)) >> 24);
  imageStore(pairs, at, F4(4));
}
