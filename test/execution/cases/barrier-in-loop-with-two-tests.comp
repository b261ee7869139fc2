// A uniform test at the top does not put a loop in lockstep if it has another way out.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "barriers.glsl"

void main() {
  uint sum = U(0);
  if (HIDDEN_U(0) % 4 != 0) {
    uint i = 0;
    do {
      if (i >= 4) break;
      EXCHANGE(sum);
      i++;
    } while (i <= GROUP);
    for (uint j = 0; j < 4; j++) {
      EXCHANGE(sum);
      if (j == GROUP) continue;
      EXCHANGE(sum);
      if (j == HIDDEN_U(1) % 8) { put(sum); return; }
    }
  }
  put(sum + 1);
}
