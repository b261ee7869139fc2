// A loop that votes leaves the uniform loops before and after it as they are.
// has: atomicExchange
// lacks: k++;
#version 460
#extension GL_GOOGLE_include_directive : require
#include "barriers.glsl"

void main() {
  uint sum = U(0);
  for (uint i = 0; i < GROUP_U(0) % 3; i++) { EXCHANGE(sum); }
  for (uint j = 0; j < HIDDEN_U(1) % 4; j++) { EXCHANGE(sum); }
  for (uint k = 0; k < GROUP_U(2) % 3 + 1; k++) { EXCHANGE(sum); }
  put(sum);
}
