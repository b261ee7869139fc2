// A callee without a result holds a barrier, in a loop whose count passes through a long chain of variables.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

shared uint tile[8];
uint count;

void rotate() {
  uint other = tile[(LOCAL + 1) % 8];
  barrier();
  tile[LOCAL] = tile[LOCAL] * 3 + other;
  barrier();
}

void main() {
  count = GROUP_U(0) % 3;
  tile[LOCAL] = U(1);
  barrier();
  uint first = 0, second = 0, third = 0;
  for (uint i = 0; i < 3 + first; i++) {
    first = second; second = third; third = count;
    if (i != count) rotate();
  }
  put(tile[LOCAL]);
}
