// A vertex stage pulls its vertices and a matrix through addresses.
// options: --device-addresses 2
// also: --target core
// target: vulkan1.2
// inputs: whole
#version 460
#extension GL_GOOGLE_include_directive : require
#include "addresses.glsl"

struct Vertex { vec3 position; u8vec4 color; };
layout(buffer_reference, scalar) readonly buffer Vertices { Vertex at[]; };
layout(buffer_reference, row_major) readonly buffer Mesh { mat4 transform; Vertices vertices; };
layout(push_constant) uniform Roots { Mesh mesh; };
layout(location = 0) out vec4 color;

void main() {
  gl_Position = mesh.transform * vec4(mesh.vertices.at[gl_VertexIndex].position, 1);
  color = vec4(mesh.vertices.at[gl_VertexIndex].color);
}
