// Atomics of both signs in two heaps, contended and not, beside plain accesses.
// options: --device-addresses 2
// also: --target core
// target: vulkan1.2
// inputs: whole
#version 460
#extension GL_GOOGLE_include_directive : require
#include "addresses.glsl"
#include "lanes.glsl"

layout(buffer_reference) buffer Cells { uint total; int least; uint own[8]; int signed_own[8]; };
layout(push_constant) uniform Roots { Cells left, right; };

void main() {
  Cells cells = U(0) % 2 == 0 ? left : right;
  atomicAdd(cells.total, U(1)); atomicMin(cells.least, I(2));
  put(atomicMax(cells.own[LANE], U(3))); put(atomicMax(cells.signed_own[LANE], I(4)));
  put(atomicCompSwap(cells.own[LANE], U(3), U(5))); put(atomicCompSwap(cells.signed_own[LANE], I(4), I(6)));
  put(atomicXor(left.own[LANE], U(7))); put(atomicExchange(right.signed_own[LANE], I(7)));
  right.own[LANE] += 3;
}
