// Two blocks of one layout on one binding, one of them only read.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Cell { uint a; uvec2 b; };
layout(binding = 0) readonly buffer Reader { Cell cells[]; } reader;
layout(binding = 0) buffer Writer { Cell items[]; } writer;

void main() {
  Cell before = reader.cells[LANE];
  writer.items[LANE] = Cell(U(0), before.b.yx);
  put(before.a);
  put(atomicAdd(writer.items[LANE].a, 3));
  memoryBarrierBuffer();
  barrier();
  put(reader.cells[LANE].a);
}
