// The shader blends texels and levels as a linear sampler does, in each shape and address mode.
// options: --texture 0:0=linear --texture 0:1=linear --texture 0:2=linear --texture 0:3=linear
// also: --target core
// driver: lavapipe
// has: mix(
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform sampler2D flat_;
layout(binding = 1) uniform sampler2DArray layers;
layout(binding = 2) uniform sampler3D deep;
layout(binding = 3) uniform texture2D apart;
layout(binding = 4) uniform sampler apart_sampler;

void main() {
  put(textureLod(flat_, F2(0), 0));
  put(textureLod(flat_, F2(1), F(3) * 2));
  put(textureLodOffset(flat_, F2(2), 1.25, ivec2(-3, 2)));
  put(textureProjLod(flat_, vec3(F2(3), 2), 9));
  put(textureLod(layers, vec3(F2(4), F(0) * 3), F(1)));
  put(textureLodOffset(deep, F3(5), F(2), ivec3(1, 0, -1)));
  put(textureLod(sampler2D(apart, apart_sampler), F2(6), 2));
  put(textureGrad(flat_, F2(5), vec2(0.25, 0), vec2(0, 0.125)));
}
