// Precise dot and matrix products are written out, with each step rounded.
// inputs: whole
// lacks: dot(
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  mat2x3 m = mat2x3(F3(0), F3(3));
  precise float d = F(0) * F(4) + F(1) * F(5) + F(2) * F(6);
  precise vec3 column = m * F2(6);
  precise vec2 row = F3(5) * m;
  precise mat3 both = m * mat3x2(F2(1), F2(3), F2(5)) * F(2);
  precise vec2 rest = mod(F2(2), 4.0) + fma(F2(0), F2(2), F2(4));
  put(d);
  put(column);
  put(row);
  put(both[0] + both[1] * 2 + both[2] * 4);
  put(rest);
}
