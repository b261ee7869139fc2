// Uniform blocks of different types and sizes on one binding.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform Large { uvec4 rows[4]; };
layout(binding = 0) uniform Small { uint first; ivec2 second; uint spaced[2]; };

void main() {
  put(rows[U(0) % 4]);
  put(first + second[U(1) % 2] + spaced[U(2) % 2]);
}
