// Gathers with offsets that vary, on an array, on integers and with a comparison.
// driver: lavapipe
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform sampler2DArray layers;
layout(binding = 1) uniform isampler2D numbers;
layout(binding = 2) uniform sampler2DShadow shadow;

void main() {
  ivec2 offset = ivec2(U(0) % 16, U(1) % 16) - 8;
  vec2 uv = (floor(F2(0) * 16) + 0.25) / 16;
  put(textureGatherOffset(layers, vec3(uv, F(2) * 2), offset, 1));
  put(textureGatherOffset(numbers, uv, offset.yx, 3));
  put(textureGatherOffset(shadow, uv, 0.5, offset));
}
