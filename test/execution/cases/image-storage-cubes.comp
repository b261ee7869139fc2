// Storage cubes become 2D arrays, whose sizes count faces where SPIR-V counts cubes.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, r32ui) uniform uimageCube cube;
layout(binding = 1, rgba16f) writeonly uniform imageCubeArray cubes;
layout(binding = 2, rgba8) readonly uniform image3D volume;

void main() {
  ivec2 at = ivec2(LANE % 8, LANE / 8);
  imageStore(cube, ivec3(at, U(0) % 3), imageLoad(cube, ivec3(at, 3 + U(1) % 3)) + 1);
  imageStore(cubes, ivec3(at, U(2) % 24), imageLoad(volume, ivec3(at, U(3) % 4)));
  put(imageSize(cube)); put(imageSize(cubes)); put(imageSize(volume));
}
