// A loop of barriers runs until a workgroup counter says so; a vector component steers another.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

shared uint pending;
shared uvec2 bounds;

void main() {
  uint work = U(0) % 5;
  if (LOCAL == 0) bounds = uvec2(U(1) % 3, U(2) % 3);
  for (;;) {
    if (LOCAL == 0) pending = 0;
    barrier();
    if (work > 0) { atomicAdd(pending, 1); work--; }
    barrier();
    uint seen = pending;
    put(seen);
    if (seen == 0) break;
    barrier();
  }
  for (uint i = 0; i < bounds.y; i++) { barrier(); put(i); }
}
