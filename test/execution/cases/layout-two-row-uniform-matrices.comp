// Two-row matrices with packed columns in a uniform buffer: nested, in an array, and copied whole. naga crashes on those.
// inputs: whole
#version 460
#extension GL_EXT_scalar_block_layout : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Inner { mat3x2 m; mat2x4 r; };
layout(binding = 0, std430) uniform Block { vec4 first; Inner inner; layout(row_major) Inner turned; mat2 list[3]; mat4x2 top; };

void main() {
  Inner copy = inner;
  put(copy.m[LANE % 3]);
  put(inner.m * vec3(1, 2, 3));
  put(turned.r[LANE % 2]);
  put(list[LANE % 3] * vec2(2, 1));
  put(top[LANE % 4]);
}
