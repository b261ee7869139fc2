// Half floats to and from their bits.
// inputs: whole
// also: --target core
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  f16vec2 v = f16vec2(F2(0)) + 0.25hf;
  put(packFloat2x16(v));
  put(ivec2(float16BitsToInt16(v)));
  uint normal = U(0) & 0xbbffbbffu | 0x08000800u;
  put(vec2(unpackFloat2x16(normal)) * 64);
  put(float(uint16BitsToFloat16(uint16_t(normal))) * 64);
}
