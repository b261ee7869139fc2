// naga cannot store to a texture that is a parameter.
// options: --storage-format 0:0=rgba32float --storage-format 0:1=rgba32float
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifdef REFERENCE
#define FORMAT , rgba32f
#define STORE(image, value) imageStore(image, ivec2(LANE % 4, LANE / 4), value)
#else
#define FORMAT
void STORE(writeonly image2D image, vec4 value) { imageStore(image, ivec2(LANE % 4, LANE / 4), value); }
#endif
layout(binding = 0 FORMAT) writeonly uniform image2D first;
layout(binding = 1 FORMAT) writeonly uniform image2D second;

void main() {
  STORE(first, F4(0));
  STORE(second, F4(4));
}
