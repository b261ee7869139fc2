// The fragment stage reads the distances that it also discards by.
// options: --target core
// also: --feature clip-distances
#version 460
#extension GL_GOOGLE_include_directive : require
#include "linked.glsl"

#ifdef VERTEX
out float gl_ClipDistance[5];
#else
in float gl_ClipDistance[5];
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
  first = u; integers = ivec4(1);
  second = vec4(gl_ClipDistance[0], gl_ClipDistance[1], gl_ClipDistance[3], gl_ClipDistance[4]);
#endif
}
