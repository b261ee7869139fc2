// Lengths, sizes, subgroup counts and tables steer barriers, and the translator and WGSL must agree on which
// are uniform.
// lacks: workgroupUniformLoad
#version 460
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) buffer Cells { uint cells[]; };
layout(binding = 1, r32ui) uniform uimage2D image;
layout(binding = 2) uniform usampler2D counts;
const uint TABLE[2] = uint[](2, 3);
shared uint tile[8];

void rotate(uint count) {
  for (uint i = 0; i < count; i++) {
    uint other = tile[(LOCAL + 1) % 8];
    barrier();
    tile[LOCAL] += other;
    barrier();
  }
}

void main() {
  tile[LOCAL] = cells[LANE]++;
  imageStore(image, ivec2(LANE, 0), imageLoad(image, ivec2(LANE, 1)));
  barrier();
  rotate(cells.length() % 3); rotate(imageSize(image).y % 3); rotate(texelFetch(counts, ivec2(1), 0).x % 3);
  rotate(gl_NumSubgroups); rotate(gl_SubgroupSize / 4); rotate(TABLE[gl_WorkGroupID.x]);
  put(tile[LOCAL]);
}
