// A continue from deep in branches leaves a switch, and later iterations stay uniform.
// lacks: atomicExchange
#version 460
#extension GL_GOOGLE_include_directive : require
#include "barriers.glsl"

void main() {
  uint sum = U(0);
  for (uint i = 0; i < GROUP_U(0) % 3 + 2; i++) {
    for (uint j = 0; j < 2; j++) {
      EXCHANGE(sum);
      if (U(i) % 4 != 0) {
        if (U(j + 4) % 2 == 0) continue;
        sum ^= 77;
      }
      sum += U(i + 1);
    }
    if (sum % 3 != 0) {
      switch (U(6) % 3) {
        case 0: continue;
        case 1: sum += 5; break;
      }
      sum *= 7;
    }
    sum += i;
  }
  put(sum);
}
