// Blocks that start past byte 0, as the push constants of a later stage do.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(push_constant) uniform Push { layout(offset = 20) float a; layout(offset = 48) mat2 b; vec3 c; } push;
layout(binding = 0) uniform Late { layout(offset = 64) vec2 list[2]; layout(offset = 116) uint last; } late;

void main() {
  put(push.b * F2(0) * push.a + push.c.zx + late.list[U(0) % 2]);
  put(late.last);
}
