// DXC declares a combined image sampler as a texture and a sampler on one binding, arrays too.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifdef REFERENCE
layout(binding = 0) uniform sampler2D single;
layout(binding = 1) uniform sampler2D pair[2];
#define SINGLE single
#define PAIR(i) pair[i]
#else
layout(binding = 0) uniform texture2D single;
layout(binding = 0) uniform sampler single_sampler;
layout(binding = 1) uniform texture2D pair[2];
layout(binding = 1) uniform sampler pair_samplers[2];
#define SINGLE sampler2D(single, single_sampler)
#define PAIR(i) sampler2D(pair[i], pair_samplers[i])
#endif

void main() {
  uint i = GROUP_U(0) % 2;
  put(textureLod(SINGLE, F2(0), 1));
  put(textureLod(PAIR(i), F2(2), 0));
}
