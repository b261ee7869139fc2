// Past level 0, integer sampling is exact only where the sampler has nothing to wrap.
// options: --allow integer-sampling
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform usampler2DArray layers;
layout(binding = 1) uniform isampler3D volume;

void main() {
  vec3 at = (floor(fract(F3(0)) * 32) + 0.5) / 32;
  float level = float(U(0) % 6) - 0.75;
  put(textureLod(layers, vec3(at.xy, F(3) * 3), level));
  put(textureLod(volume, at, level));
}
