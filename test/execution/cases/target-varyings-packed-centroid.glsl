// Where edges cut pixels, a centroid component must not share a carrier with others.
// options: --target core
// samples: 4
// has: centroid
#version 460
#extension GL_GOOGLE_include_directive : require
#include "linked.glsl"

layout(location = 0) VARYING float singles[17];
layout(location = 17) centroid VARYING vec2 c;

void main() {
#ifdef VERTEX
  gl_Position = position;
  for (int j = 0; j < 17; j++) singles[j] = a[j % 4] + j * 0.125;
  c = position.xy * 4;
#else
  first = vec4(c, singles[0], singles[16]);
  second = vec4(0);
  integers = ivec4(0);
#endif
}
