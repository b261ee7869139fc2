// A lane that is out of range is never used, and must not fail the pipeline.
// constants: 0=2
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_KHR_shader_subgroup_ballot : require
#include "lanes.glsl"

layout(constant_id = 0) const uint CHOSEN = 0xffffffffu;

void main() {
  uint value = U(0);
  if (CHOSEN < 4) value = subgroupShuffle(value, CHOSEN) + subgroupShuffleXor(value, CHOSEN);
  put(value);
}
