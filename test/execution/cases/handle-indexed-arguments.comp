// Each argument is picked in the callee, and a texture and a sampler with one index share a switch.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform texture2D pictures[3];
layout(binding = 1) uniform sampler samplers[3];
layout(binding = 2) uniform sampler2D combined[3];

vec4 both(texture2D t, sampler s, sampler2D c) {
  return textureLod(sampler2D(t, s), vec2(0.3125, 0.5625), 0) - textureLod(c, vec2(0.1875, 0.4375), 0);
}
vec4 nested(sampler2D first, sampler2D second, uint i) {
  return both(pictures[i], samplers[i], first) + 2 * both(pictures[2 - i], samplers[0], second);
}

void main() {
  put(nested(combined[GROUP_U(0) % 3], combined[GROUP_U(1) % 3], GROUP_U(2) % 3));
}
