// A texel buffer is image memory in Vulkan, but a storage buffer in WGSL, which only storageBarrier orders.
// has: storageBarrier
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, r32ui) uniform coherent uimageBuffer mail;

void main() {
  imageStore(mail, int(LANE), uvec4(U(0)));
  memoryBarrierImage();
  barrier();
  put(imageLoad(mail, int(LANE ^ 7)).x);
}
