// A write past either end of a texel buffer is dropped, and lands on no other texel.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, r32ui) uniform uimageBuffer texels;

void main() {
  if (LANE != 0) return;
  int size = imageSize(texels);
  imageStore(texels, size - 1, uvec4(U(0)));
  imageStore(texels, 0, uvec4(U(1)));
  imageStore(texels, size, uvec4(99));
  imageStore(texels, -1, uvec4(98));
}
