// A divergent continue or return after the last barrier needs no guard.
// lacks: is_active
#version 460
#extension GL_GOOGLE_include_directive : require
#include "barriers.glsl"

void main() {
  uint sum = U(0);
  for (uint i = 0; i < GROUP_U(0) % 3 + 2; i++) {
    EXCHANGE(sum);
    if (U(i) % 2 == 0) continue;
    sum += U(i + 1);
  }
  put(sum);
  EXCHANGE(sum);
  if (U(5) % 2 == 0) return;
  put(sum);
}
