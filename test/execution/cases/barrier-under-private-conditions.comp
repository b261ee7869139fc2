// Conditions that are uniform, though WGSL cannot prove it, around barriers in loops, arms and continuing code.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) buffer Keys { uint keys[2][8]; uint written; };
shared uint tile[8];

uint rotate(uint value) {
  tile[LOCAL] = value;
  barrier();
  value = tile[(LOCAL + 1) % 8];
  barrier();
  return value;
}

void main() {
  if (LANE == 0) written = 1;
  uint value = U(0), n = 0;
  for (uint i = 0; i < keys[gl_WorkGroupID.x][0] % 4 + 2; i++, value = rotate(value + 1)) {
    uint key = keys[gl_WorkGroupID.x][i + 1];
    if (key % 4 == 0) continue;
    if (key % 4 == 1) value = rotate(value) * 3;
    else if (key % 8 == 2) { value = rotate(rotate(value)); break; }
    else value ^= key;
    do { value += rotate(n); } while (++n % 3 != key % 3);
    put(value);
  }
  put(value + n);
}
