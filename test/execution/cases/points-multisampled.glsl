// A quad covers the same samples as the point.
// options: --points quads
// topology: point-list
// samples: 4
#version 460
#extension GL_GOOGLE_include_directive : require
#include "linked.glsl"
layout(location = 0) VARYING vec4 colour;

#ifdef VERTEX
void main() {
  gl_Position = position;
  gl_PointSize = 2 + uint(n.x) % 4;
  colour = round(a * 64) / 64;
}
#else
void main() {
  first = colour;
  second = vec4(gl_PointCoord, 0, 1);
  integers = ivec4(gl_FragCoord.xy, 0, 1);
}
#endif
