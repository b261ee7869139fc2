// The base vertex and instance, and the draw index, come from the host.
// driver: lavapipe
#version 460

layout(location = 0) flat out ivec4 bases;
layout(location = 1) flat out int draw;

int own_vertex() { return gl_VertexIndex - gl_BaseVertex; }

void main() {
  bases = ivec4(gl_BaseVertex, gl_BaseInstance, own_vertex(), gl_InstanceIndex - gl_BaseInstance);
  draw = gl_DrawID;
  gl_Position = vec4(own_vertex() - 1, gl_InstanceIndex, 0, 1);
}
