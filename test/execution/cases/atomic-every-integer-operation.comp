// Each operation on signed and unsigned memory, in a buffer and in workgroup memory.
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) buffer Cells { int signed_cells[8]; uint unsigned_cells[8]; };
shared int signed_tile[8];
shared uint unsigned_tile[8];

#define EVERY(cell, operand) \
  atomicStore(cell, operand(0), gl_ScopeWorkgroup, 0, 0); \
  put(atomicAdd(cell, operand(1))); put(atomicMin(cell, operand(2))); put(atomicMax(cell, operand(3))); \
  put(atomicAnd(cell, operand(4))); put(atomicOr(cell, operand(5))); put(atomicXor(cell, operand(6))); \
  put(atomicExchange(cell, operand(7) & 1)); put(atomicCompSwap(cell, operand(0) & 1, operand(1))); \
  put(atomicLoad(cell, gl_ScopeWorkgroup, 0, 0));

void main() {
  EVERY(signed_cells[LANE], I)
  EVERY(unsigned_cells[LANE], U)
  EVERY(signed_tile[LANE], I)
  EVERY(unsigned_tile[LANE], U)
}
