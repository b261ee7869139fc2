// The votes and ballots that came before Vulkan 1.1, whose masks are 64-bit integers.
#version 460
#extension GL_ARB_shader_ballot : require
#extension GL_ARB_shader_group_vote : require
#extension GL_ARB_gpu_shader_int64 : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  bool is_even = U(0) % 2 == 0;
#ifdef REFERENCE
  put(subgroupBallot(is_even).xy); put(gl_SubgroupLtMask.xy);
  put(uvec3(subgroupAny(is_even), subgroupAll(is_even), subgroupAllEqual(is_even)));
  put(subgroupBroadcastFirst(F(0))); put(subgroupBroadcast(I(1), 2));
#else
  put(unpackUint2x32(ballotARB(is_even))); put(unpackUint2x32(gl_SubGroupLtMaskARB));
  put(uvec3(anyInvocationARB(is_even), allInvocationsARB(is_even), allInvocationsEqualARB(is_even)));
  put(readFirstInvocationARB(F(0))); put(readInvocationARB(I(1), 2));
#endif
}
