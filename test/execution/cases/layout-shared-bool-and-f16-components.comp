// Lanes store different components of workgroup vectors of bools and half floats, and a column of such a matrix.
// inputs: whole
// also: --target core
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Row { bvec3 flags; f16vec3 halves; };
shared bvec4 flags[2];
shared f16vec4 halves[2];
shared f16mat4x2 matrix;
shared Row rows[2];

void main() {
  flags[LOCAL / 4][LOCAL % 4] = U(0) % 2 == 0;
  halves[LOCAL / 4][LOCAL % 4] = float16_t(F(0));
  matrix[LOCAL / 2][LOCAL % 2] = float16_t(F(1));
  if (LOCAL % 4 < 3) {
    rows[LOCAL / 4].flags[LOCAL % 4] = U(1) % 2 == 0;
    rows[LOCAL / 4].halves[LOCAL % 4] = float16_t(F(2));
  }
  barrier();
  Row row = rows[U(2) % 2];
  put(ivec4(flags[U(3) % 2])); put(ivec3(row.flags));
  put(vec2(matrix * halves[U(4) % 2])); put(vec3(row.halves));
}
