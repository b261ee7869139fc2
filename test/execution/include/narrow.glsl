// Every operation on the vector types SIGNED and UNSIGNED, whose components have BITS bits.
void main() {
  SIGNED x = SIGNED(I(0), U(1) % 2 == 0 ? 1 << BITS - 1 : -1), y = SIGNED(I(2), I(3));
  UNSIGNED p = UNSIGNED(U(4), U(5) % 2 == 0 ? ~0u : 0u), q = UNSIGNED(U(6), U(7));
  UNSIGNED count = q % UNSIGNED(BITS);
  SIGNED divisor = SIGNED(ivec2(y) >> 2 | 5) & ~SIGNED(2), positive = SIGNED(ivec2(y) & 63 | 1);
  put(ivec2(x + y)); put(ivec2(x - y)); put(ivec2(x * y)); put(ivec2(-x)); put(ivec2(~x));
  put(uvec2(p + q)); put(uvec2(p - q)); put(uvec2(p * q)); put(uvec2(-p)); put(uvec2(~p));
  put(ivec2(x / divisor)); put(ivec2((x & ~(SIGNED(1) << BITS - 1)) % positive));
  put(uvec2(p / (q | UNSIGNED(1)))); put(uvec2(p % (q | UNSIGNED(1))));
  put(ivec2(x << count)); put(ivec2(x >> count)); put(uvec2(p << count)); put(uvec2(p >> count));
  put(ivec2(x ^ y | SIGNED(p))); put(uvec2(UNSIGNED(x) & q));
  put(ivec2(abs(x))); put(ivec2(sign(x))); put(ivec2(min(x, y))); put(uvec2(max(p, q)));
  put(ivec2(clamp(x, -positive, positive)));
  put(ivec2(lessThan(x + y, y))); put(ivec2(greaterThanEqual(p * q, q))); put(ivec2(equal(UNSIGNED(x), p)));
  put(vec2(x + y)); put(vec2(p - q)); put(ivec2(SIGNED(F2(0) * 30))); put(uvec2(UNSIGNED(abs(F2(2)) * 80)));
  put(ivec2(mix(x, y, bvec2(p))));
}
