// WGSL takes a load from a read_write buffer as non-uniform, so the barriers need a guard.
// options: --storage-access read-write
// lacks: var<storage>
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

shared uint passed[8];

void main() {
  for (uint i = 0; i < GROUP_U(0) % 3 + 1; i++) {
    passed[LOCAL] = U(i);
    barrier();
    put(passed[7 - LOCAL]);
    barrier();
  }
}
