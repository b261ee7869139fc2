// Exactly one lane wins a compare-exchange, and a retry loop of the shader's own loses no update.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) buffer State { uint owner; uint winners; uint product; };

void main() {
  if (LANE == 0) owner = winners = 0;
  memoryBarrierBuffer();
  barrier();
  if (atomicCompSwap(owner, 0, 9) == 0) atomicAdd(winners, 1);
  uint seen = 0, assumed;
  do {
    assumed = seen;
    seen = atomicCompSwap(product, assumed, assumed * (U(0) | 1));
  } while (seen != assumed);
}
