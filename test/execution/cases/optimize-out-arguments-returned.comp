// An `out` argument whose destination has no pointer becomes the result, on every path and for every caller.
// reads: fn scramble(x: u32) -> u32
// reads: fn sometimes(x: u32, y: ptr<function, u32>)
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

uint global = 7, other = 9;

void scramble(uint x, out uint y) {
  y = x * 3 + global;
  global++;
  if (x % 2 == 0) return;
  for (uint i = 0; i < 4; i++) {
    y ^= U(i);
    if (y % 3 == 0) return;
  }
  y += global;
}
void both(out uint low, uint x, out uint high) { low = x & 255; high = low + (x >> 8); }
void sometimes(uint x, inout uint y) { if (x % 2 == 0) y = x; }
void pass_on(inout uint y) { y++; scramble(y, y); }

void main() {
  uint local = U(3);
  uvec2 pair = uvec2(U(4), U(5));
  for (uint i = 0; i < 3; i++) {
    scramble(U(i), global);
    scramble(global, local);
    scramble(local, pair[i % 2]);
    both(global, pair.x, other);
    put(uvec4(global, other, pair));
    both(other, local, other);
    sometimes(U(i + 1), other);
    pass_on(local);
    put(uvec2(other, local));
  }
}
