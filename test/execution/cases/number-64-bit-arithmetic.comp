// Carries between the halves, in sums, products, shifts and comparisons.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#include "wide.glsl"

void main() {
  uint64_t p = U64(0), q = U64(2);
  int64_t x = I64(4), y = I64(6);
  uint count = U(1) % 3 == 0 ? U(0) % 3 * 31 + U(2) % 2 : U(0) % 64;
  put64(p + q); put64(p - q); put64(p * q); put64(-x); put64(x * y); put64(~p ^ q | x & y);
  put64(p << count); put64(p >> count); put64(x >> count); put64(x << uint64_t(count)); put64(p >> 32); put64(x >> 63);
  put(ivec4(p < q, p <= q, p > q, p >= q)); put(ivec4(x < y, x <= y, x > y, x >= y)); put(ivec2(p == q, x != y));
  put64(abs(x)); put64(sign(x)); put64(min(p, q)); put64(max(p, q)); put64(min(x, y)); put64(max(x, y));
  put64(clamp(x, -5000000000l, 7000000000l)); put64(clamp(p, 3ul, 0x100000001ul));
}
