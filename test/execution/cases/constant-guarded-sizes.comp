// The arm of a size that is not taken divides by zero, wraps, or shifts too far.
// constants: 0=16 1=6 2=3 3=-2
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(constant_id = 0) const uint WIDTH = 0;
layout(constant_id = 1) const uint DEPTH = 2;
layout(constant_id = 2) const uint SHIFT = 40;
layout(constant_id = 3) const int STEP = 0;
const uint A = WIDTH == 0 ? 8 : 128 / WIDTH + 7 % WIDTH;
const uint B = DEPTH > 4 ? (DEPTH - 4) * 4 : 8;
const uint C = SHIFT < 8 ? 1u << SHIFT : (DEPTH * 0x80000001u) % 5 + 8;
const int D = STEP == 0 ? 8 : -16 / STEP;
shared uint a[A], b[B], c[C], d[D];

void main() {
  a[LOCAL] = U(0);
  b[LOCAL] = U(1);
  c[LOCAL] = U(2);
  d[LOCAL] = U(3);
  barrier();
  put(a[7 - LOCAL] + b[7 - LOCAL] + c[7 - LOCAL] + d[7 - LOCAL]);
  put(uvec4(a.length(), b.length(), c.length(), d.length()));
}
