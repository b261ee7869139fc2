// Barriers in cases that fall through, break, continue and return, on a selector that WGSL cannot prove uniform.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

shared uint tile[8];
uint keys[6];

#define ROTATE(by) tile[LOCAL] = value; barrier(); value += tile[(LOCAL + by) % 8]; barrier();

void main() {
  for (uint i = 0; i < 6; i++) keys[i] = GROUP_U(i);
  uint value = U(6);
  for (uint i = 0; i < 6; i++) {
    switch (keys[i] % 7) {
      case 0: ROTATE(1)
      case 1: value *= 3; if (keys[i] % 2 == 0) break;
      default: ROTATE(2) keys[i] = 0; break;
      case 2: case 3: ROTATE(3) continue;
      case 4: if (i > 3) { put(value); return; }
    }
    put(value);
  }
  ROTATE(4)
  put(value);
}
