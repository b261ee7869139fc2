// Uniform texel buffers decode their format, fill missing channels and know their size.
// options: --storage-format 0:0=rgba8snorm --storage-format 0:1=rgba16float --storage-format 0:2=rgba16sint
// options: --storage-format 0:3=rg32uint --storage-format 0:4=r32float
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform samplerBuffer normalized;
layout(binding = 1) uniform samplerBuffer halves;
layout(binding = 2) uniform isamplerBuffer shorts;
layout(binding = 3) uniform usamplerBuffer pairs;
layout(binding = 4) uniform samplerBuffer reals;

vec4 fetch(samplerBuffer texels, int at) { return texelFetch(texels, at); }

void main() {
  int at = int(U(0) % 64);
  put(fetch(normalized, at)); put(fetch(halves, at)); put(fetch(reals, at));
  put(texelFetch(shorts, at)); put(texelFetch(pairs, at));
  put(ivec4(textureSize(normalized), textureSize(halves), textureSize(shorts), textureSize(pairs)));
}
