// One constant sizes the workgroup and, through an operation, its memory, which holds atomics.
// constants: 0=4 1=3
#version 460
#extension GL_GOOGLE_include_directive : require

#define OWN_WORKGROUP_SIZE
layout(local_size_x = 8, local_size_x_id = 0) in;
#include "lanes.glsl"
layout(constant_id = 1) const int EXTRA = 1;
shared uint tile[gl_WorkGroupSize.x * 2];
shared int counts[EXTRA + 1];

void main() {
  tile[LOCAL] = U(0);
  tile[LOCAL + gl_WorkGroupSize.x] = U(1);
  if (LOCAL <= EXTRA) counts[LOCAL] = 0;
  barrier();
  atomicAdd(counts[U(2) % (EXTRA + 1)], 1);
  barrier();
  put(tile[tile.length() - 1 - LOCAL]);
  put(tile[1] + counts[EXTRA]);
  put(gl_WorkGroupSize);
}
