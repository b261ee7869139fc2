// Row-major matrices of every shape, written whole, by column and by element.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Shapes { mat2 a; mat2x3 b; mat2x4 c; mat3x2 d; mat3 e; mat3x4 f; mat4x2 g; mat4x3 h; mat4 i; };
layout(binding = 0, row_major) uniform Source { Shapes shapes[2]; } source;
layout(binding = 1, row_major) buffer Target { Shapes shapes[16]; } target;

#define EDIT(m, columns, rows) \
  target.shapes[LANE].m[U(1) % columns] = source.shapes[1].m[U(2) % columns]; \
  target.shapes[LANE].m[U(3) % columns][U(4) % rows] = F(0); \
  put(target.shapes[LANE].m[U(5) % columns]);

void main() {
  target.shapes[LANE] = source.shapes[U(0) % 2];
  EDIT(a, 2, 2) EDIT(b, 2, 3) EDIT(c, 2, 4) EDIT(d, 3, 2) EDIT(e, 3, 3)
  EDIT(f, 3, 4) EDIT(g, 4, 2) EDIT(h, 4, 3) EDIT(i, 4, 4)
}
