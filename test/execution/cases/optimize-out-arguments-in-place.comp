// An argument's copy merges with its variable only where nothing can tell.
// reads: add(&a, &b);
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void split(uint x, out uint low, out uint high) { low = x & 255; high = x >> 8; }
void add(inout uint sum, inout uint term) { sum += term; term = sum * 3; sum++; }
bool halve(inout uint x) { x /= 2; return x % 2 == 0; }

void main() {
  uint a = U(0), b = U(1);
  for (uint i = 0; i < 3; i++) {
    split(a + b, a, b);
    add(a, b);
    put(uvec2(a, b));
  }
  add(a, a);
  split(b, b, b);
  put(uvec2(a, b));
  uint kept = U(2);
  for (uint i = 0; i < 4; i++) {
    uint trial = kept;
    if (halve(trial)) continue;
    trial += U(i);
    if (trial % 5 == 0) break;
    kept = trial;
  }
  put(kept);
}
