// Ballots are counted and searched within the subgroup's size, and masks are computed.
#version 460
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  uvec4 ballot = subgroupBallot(U(0) % 2 == 0 || gl_SubgroupInvocationID == 2),
      noisy = uvec4(GROUP_U(1) | 2, ~0u, 5, 1);
  put(ballot);
  put(subgroupBallotBitCount(noisy)); put(subgroupBallotInclusiveBitCount(ballot));
  put(subgroupBallotExclusiveBitCount(ballot));
  put(subgroupBallotFindLSB(ballot)); put(subgroupBallotFindMSB(noisy));
  put(subgroupInverseBallot(noisy)); put(subgroupBallotBitExtract(ballot, U(2) % gl_SubgroupSize));
  put(gl_SubgroupEqMask); put(gl_SubgroupLtMask); put(gl_SubgroupLeMask); put(gl_SubgroupGtMask);
  put(gl_SubgroupGeMask);
  put(subgroupAllEqual(uvec2(U(3) % 8 == 0, 1))); put(subgroupAllEqual(U(4) % 8 == 0));
  put(subgroupAllEqual(floor(F(0) / 2)));
  put(uvec2(gl_SubgroupID, gl_NumSubgroups));
}
