// Each invocation is a subgroup: masks have one bit, and exclusive scans give the identity.
// options: --target core
// lacks: enable subgroups
#version 460
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_shuffle_relative : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifdef REFERENCE
#define PUT(operation, alone) put(alone)
#else
#define PUT(operation, alone) put(operation)
#endif
const uvec4 ONE = uvec4(1, 0, 0, 0);

void main() {
  uint u = U(0);
  bool b = U(1) % 2 == 0;
  vec2 f = F2(0);
  uvec4 mask = uvec4(u, U(2), U(3), U(4));
  if (b) subgroupBarrier();
  PUT(gl_SubgroupSize, 1u);
  PUT(gl_SubgroupInvocationID, 0u);
  PUT(gl_SubgroupID, LOCAL);
  PUT(gl_NumSubgroups, 8u);
  PUT(gl_SubgroupEqMask, ONE);
  PUT(gl_SubgroupGeMask, ONE);
  PUT(gl_SubgroupGtMask, uvec4(0));
  PUT(gl_SubgroupLeMask, ONE);
  PUT(gl_SubgroupLtMask, uvec4(0));
  PUT(subgroupElect(), true);
  PUT(subgroupAll(b), b);
  PUT(subgroupAny(b), b);
  PUT(subgroupAllEqual(u), true);
  PUT(subgroupBallot(b), ONE * uint(b));
  PUT(subgroupInverseBallot(mask), bool(u & 1));
  PUT(subgroupBallotBitExtract(mask, 0), bool(u & 1));
  PUT(subgroupBallotBitCount(mask), u & 1);
  PUT(subgroupBallotInclusiveBitCount(mask), u & 1);
  PUT(subgroupBallotExclusiveBitCount(mask), 0u);
  PUT(subgroupBallotFindLSB(mask | 1), 0u);
  PUT(subgroupBallotFindMSB(mask | 1), 0u);
  PUT(subgroupBroadcast(f, 0), f);
  PUT(subgroupBroadcastFirst(b), b);
  PUT(subgroupShuffle(u, 0), u);
  PUT(subgroupShuffleXor(u, 0), u);
  PUT(subgroupShuffleUp(f, 0), f);
  PUT(subgroupShuffleDown(u, 0), u);
  PUT(subgroupClusteredAdd(u, 1), u);
  PUT(subgroupAdd(f), f);
  PUT(subgroupMin(u), u);
  PUT(subgroupXor(b), b);
  PUT(subgroupInclusiveMul(f), f);
  PUT(subgroupExclusiveAdd(f), vec2(0));
  PUT(subgroupExclusiveMul(f), vec2(1));
  PUT(subgroupExclusiveMin(u), ~0u);
  PUT(subgroupExclusiveMax(I(1)), 1 << 31);
  PUT(subgroupExclusiveAnd(u), ~0u);
  PUT(subgroupExclusiveOr(u), 0u);
  PUT(subgroupExclusiveAnd(b), true);
  PUT(subgroupExclusiveXor(b), false);
  PUT(isinf(subgroupExclusiveMin(f.x)), true);
}
