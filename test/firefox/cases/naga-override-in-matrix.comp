// Matrices that hold an override, in products and sums.
// constants: 0=-1.5
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(constant_id = 0) const float K = 2.5;

void main() {
  mat2 m = mat2(K, 1, 2, 3), n = mat2(1, K, 0, 4);
  put(m * n * vec2(1, 2) + F2(0));
  put(vec2(3, K) * m);
  put((m + n)[1]);
}
