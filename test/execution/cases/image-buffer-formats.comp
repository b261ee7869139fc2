// Formats that WebGPU cannot both read and write, whose neighbouring texels may share a word.
// options: --texture 0:0=buffer --texture 0:1=buffer --texture 0:2=buffer --texture 0:3=buffer --texture 0:4=buffer
// options: --texture 0:5=buffer
// also: --target core
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, r8) uniform image2D a;
layout(binding = 1, rg8i) uniform iimage2D b;
layout(binding = 2, rgba16f) uniform image2D c;
layout(binding = 3, rg32f) uniform image3D d;
layout(binding = 4, rgba8_snorm) uniform image2DArray e;
layout(binding = 5, r16ui) uniform uimage1D f;

void main() {
  ivec3 at = ivec3(LANE, U(0) % 8, U(1) % 4);
  put(imageLoad(a, at.xy)); imageStore(a, at.xy, F4(0));
  put(imageLoad(b, at.xy)); imageStore(b, at.xy, ivec4(I(2) >> 24, I(3) >> 24, 0, 0)); put(imageLoad(b, at.xy));
  put(imageLoad(c, at.xy)); imageStore(c, at.xy, round(F4(1) * 64) / 64);
  put(imageLoad(d, at)); imageStore(d, at, F4(2)); put(imageLoad(d, at));
  put(imageLoad(e, at)); imageStore(e, at, F4(3));
  put(imageLoad(f, at.x)); imageStore(f, at.x, uvec4(U(4) >> 16));
}
