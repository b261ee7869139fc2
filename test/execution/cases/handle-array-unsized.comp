// --array-size gives an unsized descriptor array its length.
// options: --array-size 0:0=3
// target: vulkan1.2
#version 460
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifdef REFERENCE
layout(binding = 0) uniform sampler2D combined[3];
#else
layout(binding = 0) uniform sampler2D combined[];
#endif

void main() { put(textureLod(combined[GROUP_U(0) % 3], F2(0), 0)); }
