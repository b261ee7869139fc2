// Atomics on an array of buffers, by a dynamic index.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) buffer Counter { uint total; int own[8]; } counters[3];

void main() {
  uint i = GROUP_U(0) % 3;
  atomicAdd(counters[i].total, U(1));
  put(atomicCompSwap(counters[2 - i].own[LANE], counters[1].own[LANE], I(2)));
}
