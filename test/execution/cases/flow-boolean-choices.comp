// Choices between bools, and bools that went through integers, become logical operators.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#define BIT(n) (U(n) % 2 == 0)

void main() {
  bool p = BIT(0), q = BIT(1);
  put(p ? true : BIT(2)); put(p ? false : BIT(2)); put(p ? BIT(3) : true); put(p ? BIT(3) : false);
  put(p ? p : BIT(4)); put(!q ? BIT(5) : q); put(q ? BIT(5) : q); put(U(6) < U(7) ? BIT(0) : U(6) >= U(7));
  put(p == true); put(p == false); put(true != q); put(false != q); put(false == q);
  put(int(p) == 0); put(0 != uint(q)); put(int(p) == 1); put(ivec2(equal(ivec2(p, q), ivec2(0))));
  put(mix(uvec2(U(0), 1), uvec2(2, U(1)), bvec2(p))); put(mix(vec2(0), vec2(1), bvec2(p, !q)));
}
