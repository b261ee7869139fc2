// A callee with barriers, early returns and out arguments is called under a condition that is not provably uniform.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

shared uint tile[8];
uint key;

uint total(uint value, inout uint calls, out uint neighbour) {
  calls++;
  neighbour = 0;
  if (key % 5 == 0) return 7;
  tile[LOCAL] = value;
  barrier();
  neighbour = tile[LOCAL ^ 1];
  barrier();
  for (uint stride = 4; ; stride /= 2) {
    if (LOCAL < stride) tile[LOCAL] += tile[LOCAL + stride];
    barrier();
    value = tile[0];
    barrier();
    if (stride <= key % 3 + 1) return value + stride;
  }
}

void main() {
  uint calls = 0, neighbour = 99, sum = 5;
  for (uint i = 0; i < 4; i++) {
    key = GROUP_U(i);
    if (key % 4 != 0) sum += total(U(i), calls, neighbour);
    put(uvec3(sum, calls, neighbour));
    put(key % 2 == 0 && total(sum, calls, neighbour) % 2 == 0);
  }
}
