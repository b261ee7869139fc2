// Constant halves in vectors and matrices, at the ends of their range, beside an override.
// inputs: whole
// constants: 0=3
// also: --target core
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(constant_id = 0) const int STEP = 2;

void main() {
  f16vec3 weights = f16vec3(0.25hf, -0.5hf, 2.0hf);
  f16mat2 turn = f16mat2(0, 1, -1, 0);
  f16vec2 v = f16vec2(F2(0)) * weights.y;
  put(vec2(turn * v * weights.x + float16_t(STEP)));
  put(packFloat2x16(U(0) % 2 == 0 ? f16vec2(65504.0hf, -65504.0hf) : f16vec2(0.00006103515625hf, 0.333251953125hf)));
}
