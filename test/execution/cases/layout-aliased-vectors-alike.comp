// Views that all hold whole vectors keep their vector loads without a promise.
// has: array<vec4
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) readonly buffer Floats { vec4 floats[]; };
layout(binding = 0) readonly buffer Words { uvec4 words[]; };
layout(binding = 0) readonly buffer Headed { uint head[4]; ivec4 pairs[][2]; };

void main() {
  put(floats[U(0) % floats.length()]);
  put(words[U(1) % words.length()]);
  put(pairs[U(2) % pairs.length()][U(3) % 2].yw + int(head[U(4) % 4]));
  put(ivec3(floats.length(), words.length(), pairs.length()));
}
