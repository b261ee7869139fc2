// The index of a descriptor changes between the picking and the use.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform sampler2D combined[3];
uint index;

vec2 advance() { index = (index + 1) % 3; return F2(0); }
vec4 look(sampler2D c) { advance(); return textureLod(c, F2(2), 0); }

void main() {
  index = GROUP_U(0) % 3;
  put(textureLod(combined[index], advance(), 0));
  put(look(combined[index]));
}
