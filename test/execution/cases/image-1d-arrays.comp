// 1D arrays become 2D arrays: the layer moves from the second coordinate.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform sampler1DArray lines;
layout(binding = 1, r32i) uniform iimage1DArray stored;
layout(binding = 2) uniform sampler1DArrayShadow shadows;

void main() {
  put(textureLod(lines, F2(0) * vec2(1, 3), 0));
  put(textureLodOffset(lines, F2(2), 0, -3));
  put(texelFetchOffset(lines, ivec2(U(0) % 8, U(1) % 4), 0, 5));
  put(textureSize(lines, 0)); put(imageSize(stored));
  put(textureLod(shadows, F3(4), 0));
  imageStore(stored, ivec2(LANE, 2), imageLoad(stored, ivec2(LANE, 1)) + 1);
}
