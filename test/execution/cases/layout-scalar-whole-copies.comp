// Tightly packed structs, copied whole between a uniform, a storage buffer and a local.
#version 460
#extension GL_EXT_scalar_block_layout : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Item { float a; vec3 b; vec2 c[3]; mat3x2 d; ivec3 e; mat3 f; };
layout(binding = 0, scalar) uniform Source { int first; Item items[3]; } source;
layout(binding = 1, scalar) buffer Target { float first; Item items[]; } target;

void main() {
  Item old = target.items[LANE], item = source.items[U(0) % 3];
  item.c[U(1) % 3] = old.c[U(2) % 3];
  item.f[U(3) % 3] = old.b;
  target.items[LANE] = item;
  target.items[LANE].d[U(4) % 3][U(5) % 2] = source.items[U(6) % 3].f[U(7) % 3][U(0) % 3];
  put(source.first + old.e.z + target.items.length());
}
