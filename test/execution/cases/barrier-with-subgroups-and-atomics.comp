// Work that is guarded for the barriers' sake includes subgroup operations, atomics and a descriptor array.
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform Step { uint by; } steps[2];
shared uint total, tile[8];

uint share(uint value) {
  tile[LOCAL] = value;
  barrier();
  value = tile[7 - LOCAL];
  barrier();
  return value;
}

void main() {
  if (LOCAL == 0) total = 0;
  barrier();
  uint value = U(0);
  for (uint turn = 0; turn < 5; turn++) {
    atomicAdd(total, share(subgroupAdd(value)) + steps[turn % 2].by);
    barrier();
    uint seen = total;
    barrier();
    if (seen % 4 == 0) break;
    if (value % 2 == 0) value += subgroupMax(value);
    put(value + seen);
  }
  put(share(value));
}
