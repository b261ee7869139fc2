// Each of five distances cuts, at either return, and derivatives along the cut survive.
// options: --target core
// has: discard
#version 460
#extension GL_GOOGLE_include_directive : require
#include "linked.glsl"

#ifdef VERTEX
out float gl_ClipDistance[5];
#endif
layout(location = 0) VARYING vec4 u;

void main() {
#ifdef VERTEX
  gl_Position = position;
  u = a;
  for (int j = 0; j < 5; j++) gl_ClipDistance[j] = position.w * (j + 1);
  gl_ClipDistance[1] = position.x + position.w / 8;
  gl_ClipDistance[4] = position.w / 16 - position.y;
  if (a.x > 0.5) return;
  u = b;
#else
  first = u; second = dFdyFine(u); integers = ivec4(gl_FragCoord);
#endif
}
