// A workgroup that has returned may index a bound which the host never meant, so the loop takes a vote.
// has: atomicExchange
// lacks: !workgroup_any
#version 460
#extension GL_GOOGLE_include_directive : require
#include "barriers.glsl"

void main() {
  uint sum = U(0);
  put(sum);
  if (HIDDEN_U(0) > 40) return;
  for (uint i = 0; i < GROUP_U(0); i++) { EXCHANGE(sum); }
  put(sum);
}
