// Walks a tree with a stack of addresses, and only reads.
// options: --device-addresses 3
// also: --target core
// target: vulkan1.2
// inputs: whole
// lacks: atomic
#version 460
#extension GL_GOOGLE_include_directive : require
#include "addresses.glsl"
#include "lanes.glsl"

layout(buffer_reference) buffer Tree;
layout(buffer_reference) readonly buffer Tree { vec3 bounds; uint key; Tree children[2]; };
layout(binding = 0) readonly buffer Roots { Tree roots[4]; };

void main() {
  Tree stack[8];
  stack[0] = roots[LANE % 4];
  for (uint depth = 1; depth > 0;) {
    Tree node = stack[--depth];
    put(node.key); put(node.bounds);
    for (uint side = 0; side < 2; side++) {
      Tree child = node.children[(side ^ U(0)) % 2];
      if (uvec2(child) != uvec2(0)) stack[depth++] = child;
    }
  }
}
