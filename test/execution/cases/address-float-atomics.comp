// Atomics on floats behind an address. Debian's drivers lack them.
// options: --device-addresses 1
// also: --target core
// target: vulkan1.2
// inputs: whole
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_atomic_float : require
#extension GL_EXT_shader_atomic_float2 : require
#include "addresses.glsl"
#include "lanes.glsl"

layout(buffer_reference) buffer Cells { float sum; float own[8]; };
layout(push_constant) uniform Roots { Cells cells; };

void main() {
#ifdef REFERENCE
  if (LANE == 0) for (uint lane = 0; lane < 8; lane++) cells.sum += inputs.reals[lane][0];
  put(cells.own[LANE]); put(F(1));
  cells.own[LANE] = min(F(1) + 0.5, F(2));
#else
  atomicAdd(cells.sum, F(0));
  put(atomicExchange(cells.own[LANE], F(1))); put(atomicAdd(cells.own[LANE], 0.5));
  atomicMin(cells.own[LANE], F(2));
#endif
  atomicAdd(results.words[LANE][0], 1); // the harness then runs one workgroup
}
