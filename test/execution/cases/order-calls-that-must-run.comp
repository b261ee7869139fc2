// Calls whose result a short circuit, a select or a folded operator does not need.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

bool noted(uint mark) { put(mark); return U(mark) % 2 == 0; }
uint counted(uint mark) { put(mark); return U(mark); }

void main() {
  bool first = noted(0), second = noted(1);
  put(U(7) % 2 == 0 && first);
  put(U(6) % 2 == 0 || second);
  put(noted(2) && noted(3) || noted(4));
  put(mix(counted(1), counted(2), U(5) % 2 == 0));
  put(mix(counted(3), counted(4), true));
  put(uvec3(counted(5), counted(6), counted(7)).zx);
  put(counted(0) * 0);
  if (noted(1)) {}
  switch (counted(2)) { default: break; }
  put(U(4) % 2 == 0 ? counted(3) : counted(4));
}
