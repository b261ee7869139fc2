// A precise sum of halves is rounded to a half before it is used.
// also: --target core
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "lanes.glsl"

void main() {
  f16vec2 x = f16vec2(uvec2(U(0), U(1)) % 16 * 4 + 1) / 4.0hf;
  precise f16vec2 whole = (x + 1536.0hf) - 1536.0hf;
  put(ivec2(whole * 4.0hf));
}
