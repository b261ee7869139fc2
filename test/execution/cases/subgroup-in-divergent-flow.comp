// Operations see only the lanes in their branch, so none may move into or out of one.
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_ballot : require
#extension GL_KHR_shader_subgroup_vote : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  uint outside = subgroupAdd(U(0));
  bool any_outside = subgroupAny(U(1) % 4 == 0);
  put(U(2) % 2 == 0 && any_outside);
  put(U(3) % 2 == 0 && subgroupAll(U(4) % 4 != 0));
  put(U(4) % 2 == 0 ? subgroupMax(U(5)) : 7);
  if (U(6) % 3 != 0) {
    put(outside);
    put(subgroupBallot(true).x); put(subgroupInclusiveMax(U(7))); put(subgroupExclusiveXor(U(0)));
    put(subgroupElect()); put(subgroupBroadcastFirst(U(1)));
  }
  uint before_return = subgroupAdd(1);
  if (U(7) % 3 == 0) return;
  put(before_return + 10 * subgroupAdd(1));
}
