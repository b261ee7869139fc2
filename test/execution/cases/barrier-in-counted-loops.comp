// Loops that count up to a given bound, or halve, need no vote under a live guard.
// lacks: atomicExchange
// constants: 0=3
#version 460
#extension GL_GOOGLE_include_directive : require
#include "barriers.glsl"

layout(constant_id = 0) const uint STEPS = 2;

void main() {
  uint sum = U(0);
  put(sum);
  if (GROUP == HIDDEN_U(0) % 3) return;
  for (uint i = 0; i < STEPS; i++) {
    EXCHANGE(sum);
    if (i == 1) { EXCHANGE(sum); }
  }
  for (uint reach = 4; reach > 0; reach >>= 1) {
    EXCHANGE(sum);
    sum += reach;
  }
  put(sum);
}
