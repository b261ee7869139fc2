// Sums carry between the words of 64-bit integers, and scans start from 64-bit identities.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_KHR_shader_subgroup_clustered : require
#extension GL_EXT_shader_subgroup_extended_types_int64 : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"
#include "wide.glsl"

#ifdef REFERENCE
// Reads the inputs of the lanes from `first` to before `end`.
#define OVER(type, first, end, start, step) { \
    type total = start; \
    for (uint lane = first; lane < end; lane++) { \
      type x = type(pack64(uvec2(edge(inputs.words[lane][0]), edge(inputs.words[lane][1])))); \
      total = step; \
    } \
    put64(total); \
  }
#endif

void main() {
#ifdef REFERENCE
  uint base = LANE & ~3, all = base + 4;
  OVER(uint64_t, base, all, 0, total + x)
  OVER(uint64_t, base, LANE + 1, 1, total * x)
  OVER(int64_t, base, LANE, 0x7fffffffffffffffl, min(total, x))
  OVER(int64_t, base, LANE, ~0x7fffffffffffffffl, max(total, x))
  OVER(uint64_t, base, LANE, ~0ul, min(total, x))
  OVER(uint64_t, base, all, 0, max(total, x))
  OVER(uint64_t, base, LANE, ~0ul, total & x)
  OVER(uint64_t, base, all, 0, total ^ x)
  OVER(uint64_t, LANE & ~1, (LANE | 1) + 1, 0, total + x)
  OVER(uint64_t, base, all, 0, total + (lane % 4 == 1 || LANE % 4 == 1 ? 0 : x))
#else
  put64(subgroupAdd(u64vec2(1, U64(0))).y);
  put64(subgroupInclusiveMul(U64(0)));
  put64(subgroupExclusiveMin(I64(0)));
  put64(subgroupExclusiveMax(I64(0)));
  put64(subgroupExclusiveMin(U64(0)));
  put64(subgroupMax(U64(0)));
  put64(subgroupExclusiveAnd(U64(0)));
  put64(subgroupXor(U64(0)));
  put64(subgroupClusteredAdd(U64(0), 2));
  uint64_t some = 0;
  if (LANE % 4 != 1) some = subgroupAdd(U64(0));
  put64(some);
#endif
}
