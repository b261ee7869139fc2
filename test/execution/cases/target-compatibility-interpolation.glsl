// Linear interpolation is made of perspective, and a flat value may come from either end.
// options: --target compatibility --allow provoking-vertex
// has: either
#version 460
#extension GL_GOOGLE_include_directive : require
#include "linked.glsl"

layout(binding = 0) uniform Same { ivec4 same; };
layout(location = 0) noperspective VARYING vec4 l;
layout(location = 1) VARYING vec4 u;
layout(location = 2) flat VARYING ivec4 k;

void main() {
#ifdef VERTEX
  gl_Position = position;
  l = a; u = a; k = same;
#else
  first = l; second = u; integers = k;
#endif
}
