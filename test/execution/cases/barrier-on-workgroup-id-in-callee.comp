// The workgroup's id and count stay uniform when a callee reads them.
// lacks: workgroupUniformLoad
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

shared uint tile[8];

uint rounds() { return gl_WorkGroupID.x + gl_NumWorkGroups.x; }
void spread() {
  for (uint i = 0; i < rounds(); i++) {
    uint other = tile[7 - LOCAL];
    barrier();
    tile[LOCAL] = tile[LOCAL] * 3 + other;
    barrier();
  }
}

void main() {
  tile[LOCAL] = U(0);
  barrier();
  if (gl_WorkGroupID.x == 0 || GROUP_U(1) % 2 == 0) spread();
  put(tile[LOCAL]);
}
