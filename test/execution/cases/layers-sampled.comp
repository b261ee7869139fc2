// Each lane picks its own element of an unsized array, for every kind of read, also through a call.
// options: --texture 0:0=layers --texture 0:1=layers --texture 0:2=layers
// also: --target core
// lacks: switch
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require
#include "lanes.glsl"

layout(binding = 0) uniform sampler2D colours[];
layout(binding = 1) uniform sampler2DShadow shadows[5];
layout(binding = 2) uniform usampler2D integers[3];

vec4 blurred(sampler2D image, vec2 at) { return textureLod(image, at, 1.5); }

void main() {
  uint n = U(0) % 40;
  put(textureLod(colours[nonuniformEXT(n)], F2(0), 1));
  put(textureGradOffset(colours[37], F2(1), vec2(0.25, 0), vec2(0, 0.25), ivec2(1, -2)));
  put(textureProjLod(colours[nonuniformEXT(n)], vec3(F2(2), 2), 0));
  put(texelFetchOffset(colours[nonuniformEXT(n)], ivec2(U(1) % 3, U(2) % 3), 1, ivec2(1, 0)));
  put(textureGather(colours[nonuniformEXT(n)], F2(3), 2));
  put(textureSize(colours[nonuniformEXT(n)], 1));
  put(textureQueryLevels(colours[2]));
  put(blurred(colours[GROUP_U(3) % 40], F2(4)) + blurred(colours[9], F2(5)));
  put(textureLod(shadows[nonuniformEXT(n % 5)], F3(0), 0));
  put(textureGather(shadows[4], F2(2), F(5)));
  put(textureLod(integers[nonuniformEXT(n % 3)], F2(6), 0));
}
