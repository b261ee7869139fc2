// Callees with barriers are called by all, by some, and with a count that WGSL takes to be divergent.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "barriers.glsl"

uint by_all(uint value, uint count) {
  for (uint i = 0; i < count; i++) { EXCHANGE(value); }
  return value;
}
uint by_some(inout uint value) {
  for (uint i = 0; i < 2; i++) { EXCHANGE(value); }
  if (value % 2 == 0) return 5;
  return value++;
}
uint by_argument(uint value, uint count) {
  if (count == 0) return 9;
  for (uint i = 0; i < count; i++) value += by_some(value);
  return value;
}

void main() {
  uint sum = by_all(U(0), GROUP_U(0) % 3), kept = 1;
  kept += by_some(sum);
  if (GROUP == HIDDEN_U(1) % 2) kept = by_some(sum);
  put(by_argument(sum, HIDDEN_U(2) % 3));
  put(by_argument(kept, 1));
  put(uvec2(by_all(sum, 2), kept));
}
