// The texels of a 32-bit texel buffer take atomics, beside plain reads.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, r32i) uniform iimageBuffer counters;

void main() {
  imageAtomicAdd(counters, 8, I(0));
  put(imageAtomicMin(counters, int(LANE), I(1)));
  put(imageAtomicCompSwap(counters, int(LANE), I(1), 5));
  put(imageLoad(counters, int(LANE)));
}
