// A `?:` assigns straight to its destination, and an arm that only passes old values on is dropped.
// reads: pair.x = counted(pair.x);
// lacks: calls = calls;
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

uint calls = 0;
uint counted(uint x) { return x + ++calls; }

void main() {
  uvec2 pair = uvec2(U(0), U(1));
  pair.x = U(2) % 2 == 0 ? counted(pair.x) : U(3) % 2 == 0 ? pair.y : counted(pair.y);
  calls = U(4) % 2 == 0 ? counted(1) + counted(2) : calls;
  put(pair); put(calls);
  uint a = U(0), b = U(1);
  for (uint i = 0; i < 4; i++) {
    if (U(i) % 2 == 0) a = counted(a);
    uint before = a;
    if (U(i) % 3 == 0) {
      if (U(i) % 5 < 2) { uint old = a; a = b; b = counted(old); }
    }
    if (U(i) % 7 < 3) b = before; else put(b);
    put(before);
  }
  put(uvec2(a, b));
}
