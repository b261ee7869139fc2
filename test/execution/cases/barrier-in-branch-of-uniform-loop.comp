// Only the branch is guarded, so the loop around it needs no vote.
// has: workgroupBarrier
// lacks: atomicExchange
#version 460
#extension GL_GOOGLE_include_directive : require
#include "barriers.glsl"

void main() {
  uint sum = U(0);
  for (uint i = 0; i < GROUP_U(0) % 3 + 2; i++) {
    if ((HIDDEN_U(i) + i) % 2 == 0) { EXCHANGE(sum); } else sum += U(i);
    sum ^= i;
  }
  put(sum);
}
