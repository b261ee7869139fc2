// An image barrier orders the buffer, whether a descriptor array or a call leads to it.
// options: --texture 0:0=buffer --texture 0:1=buffer --storage-format 0:1=rg16float
// also: --target core
// has: storageBarrier
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, r32ui) coherent uniform uimage2D counts[3];
layout(binding = 1) writeonly uniform image2D colours[2];

void paint(writeonly image2D image, vec4 colour) { imageStore(image, ivec2(LANE, imageSize(image).y - 1), colour); }

void main() {
  uint which = GROUP_U(0) % 3;
  imageStore(counts[which], ivec2(LANE, 1), uvec4(U(1)));
  memoryBarrierImage();
  barrier();
  put(imageLoad(counts[which], ivec2(LANE ^ 1, 1)));
  paint(colours[which % 2], round(F4(0) * 64) / 64);
}
