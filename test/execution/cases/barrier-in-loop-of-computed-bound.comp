// A bound that wraps around just when nobody is active takes one vote, before the loop.
// has: atomicExchange
// lacks: !workgroup_any
#version 460
#extension GL_GOOGLE_include_directive : require
#include "barriers.glsl"

void main() {
  uint sum = U(0), n = gl_WorkGroupID.x * 4;
  put(sum);
  if (GROUP == 0) return;
  for (uint i = 0; i < n - 1; i++) { EXCHANGE(sum); }
  put(sum);
}
