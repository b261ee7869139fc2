// naga gives the exponent of a half 16 bits.
// inputs: whole
// also: --target core
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "lanes.glsl"

void main() {
  ivec2 exponents;
  f16vec2 fractions = frexp(f16vec2(abs(F2(0)) + 1), exponents);
  put(vec2(fractions));
  put(exponents);
}
