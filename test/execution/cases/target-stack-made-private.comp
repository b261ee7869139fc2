// An array that became private must still start afresh in each call.
// options: --target core
// has: var<private>
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

uint count(uint seed) {
  uvec4 zeroed[300], other[280];
  for (uint i = 0; i < 300; i++) zeroed[i] = uvec4(0);
  for (uint i = 0; i < 280; i++) other[i] = uvec4(seed + i);
  for (uint i = 0; i < 4; i++) zeroed[U(i) % 8].x += other[U(i + 4) % 280].y;
  return zeroed[U(0) % 8].x + zeroed[seed % 8].x;
}

void main() {
  for (uint i = 0; i < U(7) % 2 + 2; i++) put(count(U(i + 1)));
}
