// A call that reads one block stays ahead of a store to another block on the same binding.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) buffer A { uvec4 rows[]; } a;
layout(binding = 0) buffer B { uvec4 rows[]; } b;
layout(binding = 0) buffer C { uint words[]; } c;

uint old_row() { return b.rows[LANE].x; }
uint old_word() { return c.words[LANE * 4 + 1]; }

void main() {
  a.rows[LANE].z = old_row() + (a.rows[LANE].x = U(0));
  a.rows[LANE].w = old_word() + (a.rows[LANE].y = U(1));
  put(old_row() - old_word());
}
