// Every lane adds to one float, and bounds and exchanges others, beside plain loads. Debian's drivers lack these.
// inputs: whole
#version 460
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_float2 : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) buffer Totals { float sum; vec2 bounds; float own[8]; };
shared float shared_sum;

void main() {
  if (LANE == 0) shared_sum = 1;
  barrier();
#ifdef REFERENCE
  for (uint turn = 0; turn < 8; turn++) {
    if (turn == LANE) { sum += F(0); shared_sum += F(1); bounds = vec2(min(bounds.x, F(2)), max(bounds.y, F(3))); }
    groupMemoryBarrier();
    barrier();
  }
  put(own[LANE]); put(F(4));
  own[LANE] = F(4) + 0.5;
  atomicAdd(results.words[LANE][0], 1); // the harness then runs one workgroup
#else
  atomicAdd(sum, F(0)); atomicAdd(shared_sum, F(1)); atomicMin(bounds.x, F(2)); atomicMax(bounds.y, F(3));
  groupMemoryBarrier();
  barrier();
  put(atomicExchange(own[LANE], F(4))); put(atomicAdd(own[LANE], 0.5));
  results.words[LANE][0]++;
#endif
  put(sum + shared_sum);
}
