// Loops that look like an inclusive range, but whose counter and flag do not move together.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  put(U(0) % 2 == 0 && U(1) % 2 == 0);
  uint at = U(2) % 4, next, rounds = 0;
  bool spent = false, ends;
  while (true) {
    uint i = at;
    bool done = spent;
    if (done) break;
    if (i > 3) break;
    if (i < 3) { next = i + 1; ends = false; } else { next = i; ends = true; }
    put(i);
    at = next;
    if (++rounds < 6) continue;
    spent = ends;
  }
}
