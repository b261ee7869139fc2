// One struct in a uniform and a storage buffer of the same layout, in two other layouts, and in workgroup memory.
#version 460
#extension GL_EXT_scalar_block_layout : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Small { uint a; uvec2 b; };
struct Outer { uint head; Small small; uint list[2]; Small pair[2]; uint tail; };
layout(binding = 0, std140) uniform A { Outer outer; } a;
layout(binding = 1, std140) buffer B { Outer outers[16]; } b;
layout(binding = 2, std430) buffer C { Outer outers[16]; } c;
layout(binding = 3, scalar) buffer D { Outer outers[16]; } d;
layout(binding = 4, std430) uniform E { Outer outer; } e;
shared Outer kept[8];

void main() {
  kept[LOCAL] = d.outers[LANE];
  d.outers[LANE] = c.outers[LANE];
  c.outers[LANE] = b.outers[LANE];
  if (U(0) % 2 == 0) b.outers[LANE] = a.outer;
  else b.outers[LANE] = e.outer;
  barrier();
  Outer other = kept[7 - LOCAL];
  put(other.head + other.small.b.y + other.list[U(1) % 2] + other.pair[U(2) % 2].a + other.tail);
}
