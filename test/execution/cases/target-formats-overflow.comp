// A float that stands in for a half overflows to infinity as the half would.
// options: --target core
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifdef REFERENCE
layout(binding = 0, r16f) uniform writeonly image2D image;
#else
layout(binding = 0, r16f) uniform image2D image;
#endif

void main() {
  ivec2 at = ivec2(LANE, 1);
  float sign = U(0) % 2 == 0 ? 1 : -1;
#ifdef REFERENCE
  put(floatBitsToUint(sign) | 0x7f800000);
#else
  imageStore(image, at, vec4(sign * 1e6));
  put(floatBitsToUint(imageLoad(image, at).x));
#endif
  imageStore(image, at, vec4(sign));
}
