// An out argument is passed itself, though the callee sets it late or reads the same variable by value.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void late(out uint x, uint key) { if (key % 2 == 0) x = 1; else x = key; x += 2; }
uint twice(inout uint x) { return x *= 2; }
uint add(inout uint x, uint y) { x += y; return x; }
void pair(inout uint x, uint y, uint z) { x = x * 3 + y - z; }

void main() {
  uint a = U(0), b = U(1);
  late(a, a); put(a);
  for (uint i = 0; i < 3; i++) { late(b, b + U(i)); put(b); }
  put(add(a, twice(a))); put(a);
  pair(a, U(2) % 2 == 0 ? twice(a) : 1, a++); put(a);
  pair(b, add(b, b), twice(b)); put(b);
}
