// Operands that change what other operands read: locals, globals and buffers.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) buffer Cells { uint cells[16][4]; };
uint global;

uint bump(inout uint x) { x = x * 3 + 1; return x >> 1; }
uint bump_global() { return global += 7; }
uint bump_cell() { return ++cells[LANE][0]; }
uint peek() { return global ^ cells[LANE][0]; }

void main() {
  uint x = U(0);
  global = U(1);
  put(x + bump(x) * x);
  put(uvec3(bump(x), x, bump(x)));
  put(global - bump_global() * global);
  put(peek() * 3 + bump_cell() - peek() * bump_global());
  x += bump(x);
  global -= bump_global();
  cells[LANE][0] ^= bump_cell();
  uint early = peek();
  global = 5;
  put(early + x);
  cells[LANE][bump_global() % 4] = bump_global();
  cells[LANE][x % 4] = bump(x);
  cells[LANE][bump(x) % 4] += x;
  put(x++ + ++x);
}
