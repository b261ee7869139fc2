// A read of a storage image stays ahead of the write that follows it, in a callee too.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, r32ui) uniform coherent uimage2D image;

uint read_own() { return imageLoad(image, ivec2(LANE, 1)).x; }
void write_own(uint value) { imageStore(image, ivec2(LANE, 1), uvec4(value)); }

void main() {
  uint first = imageLoad(image, ivec2(LANE, 1)).x;
  imageStore(image, ivec2(LANE, 1), uvec4(U(0)));
  memoryBarrierImage();
  barrier();
  uint second = read_own();
  write_own(U(1));
  memoryBarrierImage();
  barrier();
  put(first * 3 + second + imageLoad(image, ivec2(LANE ^ 5, 1)).x);
}
