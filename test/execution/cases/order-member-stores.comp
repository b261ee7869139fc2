// Stores to every member are merged into one, unless something between them reads the whole or moves the index.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Triple { uint a, b; uvec2 c; };
Triple global;

uint peek() { return global.a; }

void main() {
  Triple t = Triple(U(0), U(1), uvec2(U(2), 3)), list[2] = Triple[](t, t);
  t.a = t.b; t.b = t.a + 1; t.c.x = t.b; t.c.y = t.c.x * 2;
  global = t;
  global.a = U(3); global.b = peek(); global.c = t.c;
  uint i = U(4) % 2;
  list[i].a = 1; list[i].b = 2; i = 1 - i; list[i].c = uvec2(3, 4);
  list[i].a = 5; list[1 - i].b = 6; list[i].c.yx = global.c;
  uint words[3];
  words[0] = U(5); words[1] = words[0] + 1; words[2] = 7;
  for (uint n = 0; n < 2; n++) put(uvec4(list[n].a, list[n].b, list[n].c));
  put(t.b + t.c.y + global.b + words[U(6) % 3]);
}
