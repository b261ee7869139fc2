// Sizes come from the header. A cube array counts cubes, and is addressed by faces.
// options: --texture 0:0=buffer --texture 0:1=buffer --texture 0:2=buffer --texture 0:3=buffer --texture 0:4=buffer
// options: --texture 0:5=buffer
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, r32f) uniform image1D line;
layout(binding = 1, r32f) uniform image1DArray lines;
layout(binding = 2, r32f) uniform image2DArray layers;
layout(binding = 3, r32f) uniform image3D deep;
layout(binding = 4, r32f) uniform imageCube cube;
layout(binding = 5, r32f) uniform imageCubeArray cubes;

void main() {
  put(imageSize(line)); put(imageSize(lines)); put(imageSize(layers));
  put(imageSize(deep)); put(imageSize(cube)); put(imageSize(cubes));
  put(imageLoad(lines, ivec2(LANE, U(0) % 4)));
  imageStore(lines, ivec2(LANE, U(1) % 4), F4(0));
  put(imageLoad(cubes, ivec3(U(0) % 8, U(1) % 8, U(2) % 24)));
}
