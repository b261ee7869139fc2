// Expressions whose meaning or validity in WGSL depends on parentheses and literal types.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  int a = I(0), b = I(1), c = I(2) & 15 | 1;
  uint p = U(3), q = U(4);
  put(a - (b - c)); put(a - -b); put(-(-a + b)); put(a / (c * 3)); put(a * (b / c)); put(~(a & b) ^ c | a);
  put(a << (c >> 1) >> 1); put(1 << c); put(1u << c); put(-8 >> c); put(0x80000000u >> c); put(p - 1 >> 1);
  put(ivec2(a < b, c > b)); put((a < b) == (p < q)); put(a < b != p > q ^^ c > 7);
  put(a > 0 ? 4000000000u : 1u); put((a > 0 ? -1 : 1) * (b > 0 ? 2147483647 : 2)); put(float(a > 0 ? 1 : 2) / 4);
  put(F(0) - (F(1) - F(2))); put(F(0) / (3 * (abs(F(1)) + 1))); put((F(0) > 0 ? 1.0 : 2.0) / (F(1) > 0 ? 3.0 : 4.0));
  put(uvec2(3000000000u, 5)[p % 2] / 2); put(ivec3(1, -2, 3)[p % 3] / 2); put(min(p, 3000000000u) / 2);
  put(ivec2(not(lessThan(F2(0), F2(2))))); put(!(a < b && p < q || c == 3));
}
