// A view that is only read sees the stores through another, so it neither shares words nor lets stores wait.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "bytes.glsl"

layout(binding = 0) buffer Written { uint8_t written[LANES][4]; };
layout(binding = 0) buffer Read { uint16_t read[LANES][2]; };

void main() {
  uint i = LANE;
  written[i][0] = BYTE(0); written[i][1] = BYTE(1);
  uint low = uint(read[i][0]);
  written[i][2] = BYTE(2); written[i][3] = BYTE(3);
  uint high = uint(read[i][1]);
  put(uvec2(low, high));
}
