// 16- and 64-bit integers move between lanes, and narrow ones wrap and have their own identities.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_shuffle : require
#extension GL_EXT_shader_subgroup_extended_types_int16 : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
#ifdef REFERENCE
  put(subgroupAdd(I(0)) << 16 >> 16);
  put(min(subgroupExclusiveMin(I(1) >> 16), 32767)); put(max(subgroupExclusiveMax(I(1) >> 16), -32768));
  put(subgroupExclusiveAnd(U(2)) & 0xffff);
  put(subgroupShuffleXor(uvec2(U(3), U(4)), 3));
#else
  put(int(subgroupAdd(int16_t(I(0)))));
  put(int(subgroupExclusiveMin(int16_t(I(1) >> 16)))); put(int(subgroupExclusiveMax(int16_t(I(1) >> 16))));
  put(uint(subgroupExclusiveAnd(uint16_t(U(2)))));
  put(unpack32(subgroupShuffleXor(u64vec2(1, pack64(uvec2(U(3), U(4)))), 3).y));
#endif
}
