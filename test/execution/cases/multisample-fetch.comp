// Each sample of a float, signed and unsigned texture, by constant and by varying index.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform sampler2DMS reals;
layout(binding = 1) uniform isampler2DMS signed_words;
layout(binding = 2) uniform usampler2DMS words;

vec4 resolve(sampler2DMS image, ivec2 at) {
  vec4 sum = vec4(0);
  for (int index = 0; index < textureSamples(image); index++) sum += texelFetch(image, at, index) * (index + 1);
  return sum;
}

void main() {
  ivec2 at = ivec2(U(0) % 8, U(1) % 8);
  put(texelFetch(reals, at, 3));
  put(texelFetch(reals, at.yx, int(U(2) % 4)));
  put(resolve(reals, at));
  put(texelFetch(signed_words, at, int(U(3) % 4)));
  put(texelFetch(words, at, int(LANE % 4)));
}
