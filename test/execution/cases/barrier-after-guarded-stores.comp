// What a guarded branch assigns is divergent, and so are the loops and branches that depend on it.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "barriers.glsl"

void main() {
  uint sum = U(0), count = 1, later = 1;
  if (GROUP == 1) { EXCHANGE(sum); count = 3; }
  for (uint i = 0; i < count; i++) { EXCHANGE(sum); later += 2; }
  if (later > 3) { EXCHANGE(sum); }
  put(uvec3(sum, count, later));
}
