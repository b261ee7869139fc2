// From SPIR-V 1.4, a struct changes layout through OpCopyLogical.
// target: vulkan1.2
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Leaf { vec3 a; float b[3]; };
struct Tree { Leaf leaves[6]; mat2 m; uint n[2][5]; };
layout(binding = 0, std140) uniform Source { Tree tree; } source;
layout(binding = 1, std430, row_major) buffer Target { Tree trees[16]; } target;

void main() {
  Tree tree = source.tree;
  tree.leaves[U(0) % 6] = target.trees[LANE].leaves[U(1) % 6];
  tree.n[U(2) % 2] = target.trees[LANE].n[U(3) % 2];
  target.trees[LANE] = tree;
}
