// Halves in std140, whose arrays and matrix columns are 16 bytes apart, and in push constants.
// inputs: whole
// also: --target core
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, std140) uniform Block {
  float16_t a, list[3];
  f16vec3 b;
  float16_t c;
  f16mat2 columns;
  layout(row_major) f16mat3x2 rows;
  f16vec2 pairs[2];
} block;
layout(push_constant) uniform Pushed { float16_t a; f16vec2 b; float16_t list[2]; } pushed;

void main() {
  put(vec4(block.a, block.list[U(0) % 3], block.c, pushed.a));
  put(vec2(block.columns * block.pairs[U(1) % 2]));
  put(vec2(block.rows * block.b));
  put(vec2(block.rows[U(2) % 3] + pushed.b * pushed.list[U(3) % 2]));
}
