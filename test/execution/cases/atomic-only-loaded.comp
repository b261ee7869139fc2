// A buffer that atomics only load stays read-only, and is also copied whole.
// lacks: atomicLoad
#version 460
#extension GL_KHR_memory_scope_semantics : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Cell { uint count; ivec2 pair; };
layout(binding = 0) buffer Plain { Cell cells[8]; };
layout(binding = 1, std140) buffer Spaced { uint spaced[8]; };

void main() {
  Cell cell = cells[U(0) % 8];
  put(atomicLoad(cells[LANE].count, gl_ScopeDevice, 0, 0) + cell.count + cell.pair.y);
  put(atomicLoad(cells[LANE].pair[U(1) % 2], gl_ScopeDevice, 0, 0) + atomicLoad(spaced[LANE], gl_ScopeDevice, 0, 0));
}
