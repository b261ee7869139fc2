// Products of transposed matrices are folded, which must keep their operands in order.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, row_major) uniform Rows { mat4x3 a; mat2x4 b; mat3 c; layout(column_major) mat3 d; };

void main() {
  put(a * F4(0));
  put(F3(0) * a);
  put((a * b) * F2(4));
  put((c * d)[U(0) % 3] + (d * c)[1] + (c * c)[2]);
  put(transpose(a) * F3(1) + mat4(a) * F4(2));
  put(mat3(a[0].x, a[1].x, a[3].x, a[0].y, a[1].y, a[3].y, a[0].z, a[1].z, a[3].z) * F3(2));
}
