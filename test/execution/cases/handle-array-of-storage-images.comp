// Arrays of storage images and texel buffers, read and written by a dynamic index.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, r32f) uniform image2D images[2];
layout(binding = 1, rgba8ui) uniform uimageBuffer texels[2];

void main() {
  uint i = GROUP_U(0) % 2;
  imageStore(images[i], ivec2(LANE, 0), imageLoad(images[1 - i], ivec2(LANE, 1)) + F(0));
  imageStore(texels[1 - i], int(LANE), imageLoad(texels[i], int(LANE) + 16).wzyx);
  put(imageSize(images[i]) + imageSize(texels[i]));
}
