// Shuffles and broadcasts of bools and vectors, by constant and varying distances.
// target: vulkan1.2
#version 460
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  uint lane = gl_SubgroupInvocationID, distance = GROUP_U(0) % 4;
  put(subgroupShuffle(F3(0), U(1) % 4)); put(subgroupShuffle(U(2) % 2 == 0, 3 - lane));
  put(subgroupShuffleXor(I(3), 2)); put(subgroupShuffleXor(U(3), distance));
  uint up = subgroupShuffleUp(U(4), distance), down = subgroupShuffleDown(U(4), 1);
  put(lane >= distance ? up : 0); put(lane + 1 < gl_SubgroupSize ? down : 0);
  put(subgroupBroadcast(U(5), 1)); put(subgroupBroadcast(I(5), distance));
  put(ivec2(subgroupBroadcastFirst(bvec2(U(6) % 2, U(7) % 2))));
}
