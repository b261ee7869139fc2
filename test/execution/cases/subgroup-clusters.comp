// Clustered reductions, which neither WGSL nor Debian's drivers have.
#version 460
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
#ifdef REFERENCE
  put(U(0) + subgroupShuffleXor(U(0), 1)); put(min(I(1), subgroupShuffleXor(I(1), 1)));
  put(U(2)); put(subgroupXor(U(3))); put(F(0) * subgroupShuffleXor(F(0), 1));
#else
  put(subgroupClusteredAdd(U(0), 2)); put(subgroupClusteredMin(I(1), 2));
  put(subgroupClusteredAnd(U(2), 1)); put(subgroupClusteredXor(U(3), 4)); put(subgroupClusteredMul(F(0), 2));
#endif
}
