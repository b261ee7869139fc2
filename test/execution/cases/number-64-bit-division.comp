// Quotients and remainders with large, small and negative divisors.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#include "wide.glsl"

void main() {
  uint64_t p = U64(0), q = max(U64(2) >> U(4) % 2 * (U(5) % 64), 1ul);
  int64_t x = I64(4) | 1, y = I64(6) >> U(0) % 48 | 2;
  put64(p / q); put64(p % q); put64(p / 10ul); put64(x / y); put64(x / -7l); put64(abs(x) % abs(y >> 1 | 1));
}
