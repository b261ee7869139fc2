// Structs and arrays that hold an atomic are copied whole, next to bools, matrices and packed members.
#version 460
#extension GL_EXT_scalar_block_layout : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Bin { vec3 centre; uint count; mat2 turn; ivec3 low; };
struct Flagged { bool is_used; Bin bins[6]; };
layout(binding = 0, scalar) buffer Bins { Bin bins[8]; };
layout(binding = 1) uniform Start { Bin start; };
shared Flagged flagged;

void main() {
  if (LANE == 0) flagged = Flagged(U(0) % 2 == 0, Bin[](start, bins[0], start, start, start, start));
  barrier();
  atomicAdd(flagged.bins[U(1) % 6].count, U(2));
  atomicMin(flagged.bins[U(3) % 6].low[U(4) % 3], I(5));
  barrier();
  Flagged copy = flagged;
  bins[LANE] = copy.bins[LANE % 6];
  put(atomicMax(bins[LANE].low.y, I(6)));
  put(copy.is_used);
}
