// Arrays of uniform and storage buffers: loads, stores, lengths and whole copies by a dynamic index.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Item { mat2 m; float list[2]; };
layout(binding = 0) uniform Source { Item item; uvec2 pair; } sources[3];
layout(binding = 1, row_major) buffer Target { uint head; Item items[]; } targets[2];

void main() {
  uint i = GROUP_U(0) % 3, j = GROUP_U(1) % 2;
  Item old = targets[1 - j].items[LANE];
  targets[j].items[LANE] = sources[i].item;
  targets[1 - j].items[LANE].m[U(2) % 2] = old.m[0] * sources[2 - i].item.list[U(3) % 2];
  put(sources[j].pair[U(4) % 2] + targets[j].items.length() + targets[0].head);
  put(targets[0].items[LANE].list[1]);
}
