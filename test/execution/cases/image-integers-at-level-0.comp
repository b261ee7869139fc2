// Integer textures are sampled at the nearest texel, through each address mode.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform usampler2D flat_numbers;
layout(binding = 1) uniform isampler2DArray layers;
layout(binding = 2) uniform isampler1D line;

void main() {
  vec2 uv = (floor(F2(0) * 32) + 0.5) / 32;
  put(textureLod(flat_numbers, uv, 0));
  put(textureLodOffset(layers, vec3(uv, F(2) * 3), 0, ivec2(-5, 2)));
  put(textureProjLod(flat_numbers, vec3(uv.yx * 2, 2), 0));
  put(textureLod(line, uv.x, 0));
}
