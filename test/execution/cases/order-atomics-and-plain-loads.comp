// Atomics keep their place among plain loads and stores of the same memory.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) buffer Cells { uint cells[8]; uint plain[8]; };

void main() {
  uint before = cells[LANE];
  uint first = atomicAdd(cells[LANE], 3), second = atomicXor(cells[LANE], U(0));
  put(second - first * before);
  put(cells[LANE] + atomicExchange(cells[LANE], 9) * cells[LANE]);
  uint third = atomicAdd(cells[LANE], 1);
  cells[LANE] = 4;
  plain[LANE] = third;
  bool was_four = atomicAdd(cells[LANE], 1) == 4;
  put(U(1) % 2 == 0 && was_four);
}
