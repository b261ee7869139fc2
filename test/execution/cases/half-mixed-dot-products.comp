// Dot products of halves accumulate in a float, which holds what a half cannot, or in a half.
// instructions: new
// inputs: whole
// also: --target core
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifdef REFERENCE
#define HALF float
#define HALVES vec2
#define dot_32(a, b, c) (dot(a, b) + c)
#define dot_16 dot_32
#else
#define HALF float16_t
#define HALVES f16vec2
spirv_instruction(extensions = ["SPV_VALVE_mixed_float_dot_product"], capabilities = [6912], id = 6916)
float dot_32(f16vec2 a, f16vec2 b, float c);
spirv_instruction(extensions = ["SPV_VALVE_mixed_float_dot_product"], capabilities = [6913], id = 6917)
float16_t dot_16(f16vec2 a, f16vec2 b, float16_t c);
#endif

void main() {
  put(int(dot_32(HALVES(F2(0) * 256), HALVES(F2(2) * 128), F(4))));
  put(int(dot_16(HALVES(F2(0)), HALVES(F2(2)), HALF(F(5)))));
}
