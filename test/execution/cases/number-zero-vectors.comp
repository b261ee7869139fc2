// naga loses the device on a constant vector that is made of a zero vector.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

vec2 origin = vec2(0);

void main() {
  vec3 black = vec3(0);
  uvec2 none = uvec2(0);
  put(F(0) > 0.5 ? F4(1) : vec4(black, 1));
  put(vec4(1, origin, 2) * F(1));
  put(uvec4(none, 3, 4) + uvec4(5, none, 6) + U(0));
}
