// Stages share a buffer and push constants, and the fragment stage reads less than is written.
// options: --push-constants uniform
// also: --target core
#version 460
#extension GL_GOOGLE_include_directive : require
#include "linked.glsl"

layout(binding = 0) uniform Both { vec4 scale, bias; };
layout(push_constant) uniform Push { vec4 tint; };
layout(location = 0) VARYING vec4 unread;
layout(location = 1) VARYING vec4 u;
layout(location = 2) flat VARYING ivec4 k;

void main() {
#ifdef VERTEX
  gl_Position = position;
  unread = b; u = a * scale + tint; k = n;
#else
  first = u + bias; second = tint; integers = k;
#endif
}
