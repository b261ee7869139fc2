// The group operations of SPV_AMD_shader_ballot.
#version 460
#extension GL_AMD_shader_ballot : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifndef REFERENCE
const uint SUBGROUP = 3;
spirv_instruction(id = 261) bool group_all(uint scope, bool value);
spirv_instruction(id = 262) bool group_any(uint scope, bool value);
spirv_instruction(id = 263) uint group_broadcast(uint scope, uint value, uint lane);
#endif

void main() {
#ifdef REFERENCE
  put(subgroupAdd(U(0))); put(subgroupInclusiveAdd(F(0))); put(subgroupExclusiveAdd(I(1)));
  put(subgroupMin(I(2))); put(subgroupMin(U(2))); put(subgroupMin(F(2)));
  put(subgroupExclusiveMax(I(3))); put(subgroupInclusiveMax(U(3))); put(subgroupMax(F(3)));
  put(subgroupAll(U(4) % 8 > 0)); put(subgroupAny(U(4) % 8 == 1)); put(subgroupBroadcast(U(5), 2));
#else
  put(addInvocationsAMD(U(0))); put(addInvocationsInclusiveScanNonUniformAMD(F(0)));
  put(addInvocationsExclusiveScanNonUniformAMD(I(1)));
  put(minInvocationsNonUniformAMD(I(2))); put(minInvocationsAMD(U(2))); put(minInvocationsAMD(F(2)));
  put(maxInvocationsExclusiveScanAMD(I(3))); put(maxInvocationsInclusiveScanNonUniformAMD(U(3)));
  put(maxInvocationsNonUniformAMD(F(3)));
  put(group_all(SUBGROUP, U(4) % 8 > 0)); put(group_any(SUBGROUP, U(4) % 8 == 1)); put(group_broadcast(SUBGROUP, U(5), 2));
#endif
}
