// Carries and high products of vectors, whose out arguments are also their operands.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  uvec3 p = uvec3(U(0), U(1), 0xffffffffu), q = uvec3(U(2), 0, U(3)), low;
  ivec2 x = ivec2(I(4), -2147483647 - 1), y = ivec2(I(5), I(6) | -2);
  put(uaddCarry(p, q, low)); put(low);
  put(usubBorrow(q, p, low)); put(low);
  umulExtended(p, q, p, low); put(p); put(low);
  imulExtended(x, y, y, x); put(x); put(y);
}
