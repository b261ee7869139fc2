// Past level 0, integer sampling is exact only where the sampler has nothing to wrap.
// Debian 12's lavapipe runs this WGSL wrongly; lavapipe 26 and SwiftShader do not.
// naga: swiftShader
// options: --allow integer-sampling
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform utexture2DArray layers;
layout(binding = 1) uniform itexture3D volume;
layout(binding = 2) uniform sampler nearest;

void main() {
  vec3 at = (floor(fract(F3(0)) * 32) + 0.5) / 32;
  float level = float(U(0) % 6) - 0.75;
  put(textureLod(usampler2DArray(layers, nearest), vec3(at.xy, F(3) * 3), level));
  put(textureLod(isampler3D(volume, nearest), at, level));
}
