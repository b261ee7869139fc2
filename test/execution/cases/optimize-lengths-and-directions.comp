// A spelled-out length becomes the builtin only where both vectors are the same, and a direction keeps its rounding.
// reads: length(a)
// lacks: normalize
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  vec3 a = abs(F3(0)) + 1, b = abs(F3(3)) + 1;
  put(a * (1 / sqrt(dot(a, a))));
  put(b * (1 / sqrt(dot(a, a))));
  put(a * (2 / sqrt(dot(a, a))));
  put(sqrt(dot(a, b)));
  vec3 old = b;
  b.x += F(6) > 0 ? 1 : 2;
  put(b * (1 / length(old)));
}
