// Past any edge, a read gives zeros, and a write or an atomic reaches no other texel.
// options: --texture 0:0=buffer --texture 0:1=buffer
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, r32ui) uniform uimage3D deep;
layout(binding = 1, rgba8) uniform image2D flat_;

#ifdef REFERENCE
#define INSIDE(image, at) (clamp(at, at - at, imageSize(image) - 1) == at)
#else
#define INSIDE(image, at) true
#endif

void main() {
  // 64 texels further is the next row of the buffer.
  ivec3 at = ivec3(LANE + 64 * (U(0) % 3) - 64, int(U(1) % 24) - 3, int(U(2) % 7) - 1);
  at.x = U(3) % 2 == 0 ? int(LANE) : at.x;
  put(INSIDE(deep, at) ? imageLoad(deep, at).x : 0);
  put(INSIDE(flat_, at.xy) ? imageLoad(flat_, at.xy) : vec4(0));
  if (INSIDE(deep, at)) imageAtomicAdd(deep, at, U(4));
  if (INSIDE(flat_, at.xy)) imageStore(flat_, at.xy, F4(0));
}
