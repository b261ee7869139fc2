// A constant is used as a value before a local and a buffer array that it sizes freeze it; another stays free.
// constants: 1=6
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(constant_id = 0) const uint COUNT = 3;
layout(constant_id = 1) const uint FREE = 2;
const uint TOTAL = COUNT * 2 + 1;
layout(binding = 0) uniform Table { uvec4 head; uint list[TOTAL]; };

uint summed() {
  uint copy[TOTAL], sum = 0;
  for (uint i = 0; i < TOTAL; i++) copy[i] = list[i] * FREE;
  for (uint i = 0; i < copy.length(); i++) sum = sum * 3 + copy[(i + U(0)) % TOTAL];
  return sum;
}

void main() {
  put(U(1) / COUNT + TOTAL * FREE - (COUNT - 5u));
  put(summed());
}
