// No scan computes with the infinity that it starts from.
// has: select(
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#include "lanes.glsl"

void main() {
  put(subgroupInclusiveMin(F(0)));
  put(subgroupInclusiveMax(F2(1)));
  float before = subgroupExclusiveMin(F(3));
  put(gl_SubgroupInvocationID == 0 ? float(isinf(before)) : before);
}
