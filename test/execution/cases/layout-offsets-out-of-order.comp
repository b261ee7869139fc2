// Members of one type whose order in memory is not the declared one. Without names they look alike.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform Shuffled {
  layout(offset = 32) uvec4 a;
  layout(offset = 0) uvec4 b;
  layout(offset = 16) uvec4 c;
} shuffled;
layout(binding = 1) buffer Written {
  layout(offset = 200) uint high[16];
  layout(offset = 8) uint low[16];
  layout(offset = 100) uint middle[16];
} written;

void main() {
  put(shuffled.a); put(shuffled.b); put(shuffled.c);
  written.high[LANE] = written.low[LANE] + 1;
  written.middle[LANE] += 2;
}
