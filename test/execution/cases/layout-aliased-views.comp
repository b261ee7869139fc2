// Blocks of different types on one binding see each other's stores, in order.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) buffer Words { uint words[]; };
layout(binding = 0) buffer Pairs { ivec2 pairs[]; };
layout(binding = 0) buffer Headed { uint header[2]; uvec2 rest[]; };

void main() {
  uint before = words[2 * LANE + 2];
  pairs[LANE + 1] = ivec2(I(0), I(1));
  put(before);
  put(words[2 * LANE + 3]);
  rest[LANE].x += 5;
  put(pairs[LANE + 1]);
  put(ivec3(words.length(), pairs.length(), rest.length()));
}
