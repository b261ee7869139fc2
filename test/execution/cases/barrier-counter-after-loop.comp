// Inactive invocations must not count along where they can read the counter later.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "barriers.glsl"

void main() {
  uint sum = U(0), outer = 7;
  if (GROUP == 1) {
    for (outer = 0; outer < 3; outer++) { EXCHANGE(sum); }
  }
  put(outer);
  uint last = 0;
  for (uint turn = 0; turn < HIDDEN_U(0) % 3 + 1; turn++) {
    if (turn == GROUP + 1) continue;
    uint inner = 0;
    for (; inner < GROUP_U(1) % 4; inner++) { EXCHANGE(sum); }
    if (inner > 1) { EXCHANGE(sum); }
    last = inner;
  }
  put(uvec2(sum, last));
}
