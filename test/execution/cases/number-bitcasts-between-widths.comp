// Vectors of narrow integers and wider scalars have the same bytes, low component first.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  put(ivec4(unpack8(I(0)))); put(uvec4(unpack8(U(0))));
  put(ivec2(unpack16(I(1)))); put(uvec2(unpack8(uint16_t(U(1))))); put(ivec2(unpack8(int16_t(U(1)))));
  put(pack32(i8vec4(I(2), I(3), -1, I(4)))); put(pack32(i16vec2(I(2), I(3)))); put(int(pack16(i8vec2(I(4), I(5)))));
  int64_t wide = pack64(i16vec4(I(4), I(5), I(6), I(7)));
  put(unpack32(wide)); put(ivec4(unpack16(wide + 1)));
}
