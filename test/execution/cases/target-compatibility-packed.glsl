// Linear components are scaled by w, so they cannot share a carrier with perspective ones.
// options: --target compatibility
#version 460
#extension GL_GOOGLE_include_directive : require
#include "linked.glsl"

layout(location = 0) noperspective VARYING float l[9];
layout(location = 9) VARYING float u[9];

void main() {
#ifdef VERTEX
  gl_Position = position;
  for (int j = 0; j < 9; j++) { l[j] = a[j % 4] + j; u[j] = b[j % 4] - j; }
#else
  first = second = vec4(0); integers = ivec4(0);
  for (int j = 0; j < 9; j++) { first[j % 4] += l[j] * (j + 1); second[j % 4] += u[j] * (j + 1); }
#endif
}
