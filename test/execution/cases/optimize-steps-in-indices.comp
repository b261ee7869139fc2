// `i++` waits until after the assignment that uses the old value, unless something reads `i` first.
// reads: a[i] = a[j];
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

uint twice(inout uint n) { return n *= 2; }

void main() {
  uint a[8] = uint[](U(0), U(1), U(2), U(3), U(4), U(5), U(6), U(7));
  uint i = U(0) % 2, j = U(1) % 2 + 6;
  a[i++] = 1;
  a[i++] = a[j--];
  uint k = i++ + i;
  k += j-- * 3 + j--;
  k ^= i++ + twice(i);
  a[j] = j++ > 3 ? k : i;
  for (uint n = 0; n < 8;) put(a[n++]);
  put(uvec3(i, j, k));
}
