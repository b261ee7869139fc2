// To and from floats, where one rounding must not become two, and to and from narrower integers.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#include "wide.glsl"

void main() {
  uint64_t p = U64(0) >> U(2) % 40;
  int64_t x = I64(3) >> U(5) % 40;
  put(float(p)); put(float(x));
  put(floatBitsToUint(float((1ul << 40) + (1ul << 16) + U(6) % 2)));
  float large = F(0) * exp2(float(U(7) % 60));
  put64(int64_t(large)); put64(uint64_t(abs(large) * 4));
  put64(int64_t(I(0))); put64(uint64_t(I(0))); put64(int64_t(U(0))); put64(int64_t(int8_t(U(1))));
  put64(uint64_t(uint16_t(U(1))));
  put(int(int16_t(x))); put(uint(uint8_t(x))); put(bool(p)); put64(uint64_t(U(0) % 2 == 0));
}
