// Copy-in and copy-out become plain pointers or values only where nothing can tell.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

uint global;

void both(inout uint x, inout uint y) { x += y; y = y * 3 + x; }
void set_then_read(out uint x, uint y) { x = 5; x += y; }
void maybe(inout uint x, uint key) { if (key % 2 == 0) return; x = key; }
void forward(inout uint x, out uint y) { maybe(x, U(6)); set_then_read(y, x); both(y, x); }
uint scratch(uint x) { x *= 3; both(x, x); return x; }
uint with_global(inout uint x) { x += 1; global *= 2; return x + global; }
void split(out uvec2 x, out uvec2 y, uvec2 z) { x = z.yx; y = z + x; }

void main() {
  uint a = U(0), b = U(1);
  both(a, b); both(a, a); put(a); put(b);
  set_then_read(a, a); put(a);
  for (uint i = 0; i < 3; i++) { maybe(b, U(i)); put(scratch(b) + b); }
  forward(a, b); forward(b, b); put(a); put(b);
  global = U(2);
  put(with_global(global)); put(global);
  uvec2 v = uvec2(a, b);
  split(v, v, v); put(v);
}
