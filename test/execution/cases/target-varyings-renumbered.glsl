// Locations past the limit move down, and keep their interpolation.
// options: --target core
// lacks: @location(17)
#version 460
#extension GL_GOOGLE_include_directive : require
#include "linked.glsl"

layout(location = 3) VARYING vec4 unread;
layout(location = 17) VARYING vec3 u;
layout(location = 20) noperspective VARYING vec2 v;
layout(location = 22) flat VARYING ivec4 k;
layout(location = 27) flat VARYING float f;

void main() {
#ifdef VERTEX
  gl_Position = position;
  unread = a; u = a.xyz; v = b.xy; k = n; f = b.w;
#else
  first = vec4(u, f); second = v.xyyx; integers = k;
#endif
}
