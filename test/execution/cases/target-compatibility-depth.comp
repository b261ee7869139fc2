// A depth texture that is not compared is read as floats.
// options: --target compatibility --texture 0:0=depth
// has: texture_2d<f32>
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform sampler2D depth;

void main() {
  put(texelFetch(depth, ivec2(U(0) % 4, U(1) % 4), 1).x);
  put(textureLod(depth, F2(0), 0).x);
  put(textureGather(depth, F2(2)));
  put(textureSize(depth, 0));
}
