// A buffer fence stands apart from the barrier that gives it effect, and a subgroup barrier is in divergent flow.
#version 460
#extension GL_KHR_shader_subgroup_basic : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) coherent buffer Mail { uint mail[16]; };
shared uint tile[8];

void post(uint value) { mail[LANE] = value; memoryBarrierBuffer(); }

void main() {
  post(U(0));
  put(1);
  barrier();
  put(mail[LANE ^ 7]);
  if (LOCAL < 4) {
    tile[LOCAL] = U(1);
    subgroupBarrier();
    put(tile[LOCAL ^ 1]);
  }
}
