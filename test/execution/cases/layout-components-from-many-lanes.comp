// Lanes store different components of one vector, and different columns of one row-major matrix.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, row_major) buffer Target { uvec4 vectors[4]; mat4 rows[4]; layout(column_major) mat4 columns; };
struct Tile { bool is_set; vec3 colour; uvec4 counts; };
shared Tile tiles[2];
shared mat4x2 matrix;

void main() {
  vectors[LANE / 4][LANE % 4] = U(0);
  rows[LANE / 4][LANE % 4] = F4(0);
  columns[LANE / 4][LANE % 4] = F(4);
  tiles[LOCAL / 4].counts[LOCAL % 4] = U(1);
  if (LOCAL % 4 < 3) tiles[LOCAL / 4].colour[LOCAL % 4] = F(5);
  else tiles[LOCAL / 4].is_set = U(2) % 2 == 0;
  matrix[LOCAL / 2][LOCAL % 2] = F(6);
  barrier();
  Tile tile = tiles[LOCAL % 2];
  put(tile.counts); put(tile.colour); put(tile.is_set);
  put(matrix * F4(0));
}
