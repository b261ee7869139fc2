// A private variable is zeroed once, but the function that owned it ran twice.
// options: --target core
// naga: swiftShader
// has: var<private>
#version 460
#extension GL_EXT_null_initializer : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

uint count(uint seed) {
  mat4 zeroed[72] = {};
  uvec4 other[260];
  for (uint i = 0; i < 260; i++) other[i] = uvec4(seed + i);
  zeroed[U(0) % 72][1].x += other[U(4) % 260].y % 64;
  return uint(zeroed[U(0) % 72][1].x + zeroed[seed % 72][1].x);
}

void main() {
  for (uint i = 0; i < U(7) % 2 + 2; i++) put(count(U(i + 1)));
}
