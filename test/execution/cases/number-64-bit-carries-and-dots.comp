// Carries, extended products and dot products of 64 bits. The reference works on digits of 32.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"
#include "wide.glsl"

struct Pair { uint64_t low, high; };
struct Signed { int64_t low, high; };
struct Pairs { u64vec2 low, high; };
#ifdef REFERENCE
Pair add(uint64_t x, uint64_t y) { return Pair(x + y, uint64_t(x + y < x)); }
Pairs subtract(u64vec2 x, u64vec2 y) { return Pairs(x - y, u64vec2(lessThan(x, y))); }
Pair multiply(uint64_t x, uint64_t y) {
  u64vec2 a = u64vec2(unpack32(x)), b = u64vec2(unpack32(y));
  Pair middle = add(a.x * b.y, a.y * b.x), low = add(a.x * b.x, middle.low << 32);
  return Pair(low.low, a.y * b.y + (middle.low >> 32) + (middle.high << 32) + low.high);
}
Signed multiply_signed(int64_t x, int64_t y) {
  Pair size = multiply(uint64_t(abs(x)), uint64_t(abs(y)));
  return Signed(x * y, int64_t((x < 0) == (y < 0) ? size.high : ~size.high + uint64_t(size.low == 0)));
}
#define SUM(x, y) (x[0] * y[0] + x[1] * y[1])
uint64_t dot_unsigned(u64vec2 x, u64vec2 y) { return SUM(x, y); }
int64_t dot_mixed(ivec2 x, uvec2 y) { return SUM(i64vec2(x), i64vec2(y)); }
uint64_t saturate_unsigned(uvec2 x, uvec2 y, uint64_t start) { return start + min(SUM(u64vec2(x), u64vec2(y)), ~start); }
int64_t saturate_signed(i64vec2 x, i64vec2 y, int64_t start) {
  int64_t most = 0x7fffffffffffffffl, sum = SUM(x, y);
  return sum + (sum > 0 ? min(start, most - sum) : max(start, ~most - sum));
}
#else
spirv_instruction(id = 149) Pair add(uint64_t x, uint64_t y);
spirv_instruction(id = 150) Pairs subtract(u64vec2 x, u64vec2 y);
spirv_instruction(id = 151) Pair multiply(uint64_t x, uint64_t y);
spirv_instruction(id = 152) Signed multiply_signed(int64_t x, int64_t y);
spirv_instruction(extensions = ["SPV_KHR_integer_dot_product"], capabilities = [6016, 6019], id = 4451)
uint64_t dot_unsigned(u64vec2 x, u64vec2 y);
spirv_instruction(id = 4452) int64_t dot_mixed(ivec2 x, uvec2 y);
spirv_instruction(id = 4453) int64_t saturate_signed(i64vec2 x, i64vec2 y, int64_t start);
spirv_instruction(id = 4454) uint64_t saturate_unsigned(uvec2 x, uvec2 y, uint64_t start);
#endif

void main() {
  Pair sum = add(U64(0), U64(2)), product = multiply(U64(0), U64(2));
  Pairs difference = subtract(u64vec2(U64(0), U64(4)), u64vec2(U64(2), U64(6)));
  Signed with_sign = multiply_signed(I64(4), I64(6));
  put64(sum.low); put64(sum.high); put64(product.low); put64(product.high);
  put64(difference.low.y); put64(difference.high.x); put64(difference.high.y);
  put64(with_sign.low); put64(with_sign.high);
  put64(dot_unsigned(u64vec2(U64(0), U64(2)), u64vec2(U64(4), U64(6))));
  put64(dot_mixed(ivec2(I(0), I(1)), uvec2(U(2), U(3))));
  // Only the last addition may overflow.
  put64(saturate_unsigned(uvec2(U(0), U(1)) >> 1, uvec2(U(2), U(3)), U64(4)));
  put64(saturate_signed(i64vec2(I(0) >> 1, I(1) >> 1), i64vec2(I(2), I(3)), I64(6)));
}
