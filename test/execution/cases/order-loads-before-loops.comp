// A value loaded before a loop or a branch is used after the memory has changed there.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

uint global[4];

void main() {
  uint local[4] = uint[](U(0), U(1), U(2), U(3)), at = U(4) % 4;
  global = local;
  uint first = local[at], second = global[at], copy[4] = local;
  for (uint i = 0; i < 4; i++) {
    put(first + second + copy[i]);
    local[i] += 1;
    global[at] = i;
    at = (at + 1) % 4;
  }
  uint third = local[at];
  switch (U(5) % 3) { case 0: local[at] = 0; case 1: at = 3 - at; break; default: put(third); }
  put(third + local[at]);
}
