// Blocks with member locations, nested structs and matrices, and an early return.
#version 460

struct Light { vec3 direction; float ranges[2]; };
layout(location = 0) in mat3x2 basis;
layout(location = 3) in vec4 points[2];
layout(location = 1) out Surface {
  mat2 turn;
  Light light;
  layout(location = 0) vec2 uv;
  layout(location = 8) flat int id;
} surface;
layout(location = 9) out Layer { float depth; flat uint index; } layers[2];

void main() {
  gl_Position = points[gl_VertexIndex % 2];
  surface.turn = mat2(basis[2], basis[0]);
  surface.light = Light(points[0].wzy, float[](1, 2));
  surface.light.ranges[gl_VertexIndex % 2] = basis[1].y;
  surface.uv = basis[gl_VertexIndex % 3];
  surface.id = gl_InstanceIndex;
  for (int i = 0; i < 2; i++) { layers[i].depth = points[i].z; layers[i].index = 2 * gl_VertexIndex + i; }
  if (gl_VertexIndex % 3 == 1) return;
  surface.turn[1] *= 2;
  gl_Position.x += surface.uv.y;
}
