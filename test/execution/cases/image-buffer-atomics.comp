// Every atomic reaches its own texel, in each shape of image and of either sign.
// options: --texture 0:0=buffer --texture 0:1=buffer --texture 0:2=buffer --texture 0:3=buffer --texture 0:4=buffer
// also: --target core
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, r32i) uniform iimage2D flat_;
layout(binding = 1, r32ui) uniform uimage3D deep;
layout(binding = 2, r32ui) uniform uimage1D lines[2];
layout(binding = 3, r32i) uniform iimage2DArray layers;
layout(binding = 4, r32ui) uniform uimageCube cube;

void main() {
  ivec3 at = ivec3(LANE, U(0) % 7, U(1) % 4);
  imageAtomicAdd(flat_, ivec2(9, 2), I(0));
  put(imageAtomicMin(flat_, at.xy, I(1)));
  put(imageAtomicMax(flat_, at.xy, I(2)));
  put(imageAtomicCompSwap(flat_, at.xy, I(2), 5));
  put(imageLoad(flat_, at.xy));
  put(imageAtomicMax(deep, at, U(3)));
  put(imageAtomicXor(deep, at, U(4)));
  put(imageAtomicExchange(lines[GROUP_U(0) % 2], at.x, U(5)));
  put(imageAtomicAnd(layers, at, I(6)));
  put(imageAtomicOr(cube, ivec3(at.xy, U(2) % 6), U(7)));
}
