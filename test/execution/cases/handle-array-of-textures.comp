// Arrays of textures and of samplers, each with an index of its own, also through functions.
#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform texture2D textures[3];
layout(binding = 1) uniform sampler samplers[2];
layout(binding = 2) uniform sampler2D combined[3];

vec4 look(texture2D t, sampler s) { return textureLod(sampler2D(t, s), F2(0), 1); }
vec4 look_combined(sampler2D c) { return textureLod(c, F2(2), 0) + texelFetch(c, ivec2(1, 2), 1); }
vec4 look_in(sampler2D all[3], uint i) { return look_combined(all[i]) + look_combined(all[2]); }

void main() {
  uint i = GROUP_U(0) % 3, j = GROUP_U(1) % 2;
  put(textureLod(sampler2D(textures[i], samplers[j]), F2(4), 0));
  put(look(textures[j], samplers[j]) + look(textures[2], samplers[1 - j]));
  put(look_in(combined, i));
  for (int k = 0; k < 3; k++) put(textureSize(combined[k], 0) + textureSize(textures[2 - k], 1));
}
