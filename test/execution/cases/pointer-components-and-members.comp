// Out arguments that are vector components, swizzles, matrix columns and buffer members, picked by what the
// call changes.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Cell { uvec3 v; mat3 m; };
layout(binding = 0, row_major) buffer Cells { Cell cells[]; };
shared uvec4 rows[8];

void swap(inout uint x, inout uint y) { uint t = x; x = y; y = t; }
void step_both(inout uint index, out uint value) { value = index + 10; index = (index + 1) % 3; }
void scale(inout vec3 column) { column *= 2; }
void reverse(inout uvec2 pair) { pair = pair.yx + uvec2(0, 1); }

void main() {
  uvec3 v = uvec3(U(0), U(1), U(2));
  uint i = U(3) % 3;
  swap(v[i], v.z);
  step_both(i, v[i]);
  reverse(v.zx);
  rows[LOCAL] = v.xyzx;
  swap(cells[LANE].v[i], rows[LOCAL][U(4) % 4]);
  scale(cells[LANE].m[i]);
  float whole[3] = float[](0, 0, 0);
  ivec3 exponents = ivec3(0);
  put(modf(F(0) * 5, whole[i]) + frexp(F(1), exponents[i]) + modf(F(2) * 5, cells[LANE].m[i][1]));
  put(v); put(rows[LOCAL]); put(exponents);
  put(vec3(whole[0], whole[1], whole[2]));
}
