// Clip distances are written by a varying index in a callee, and read back.
#version 460

layout(location = 0) in vec4 position;
out gl_PerVertex { vec4 gl_Position; float gl_PointSize; float gl_ClipDistance[3]; };

void clip(int i) { gl_ClipDistance[i] = position[i] - 0.25; }

void main() {
  for (int i = 0; i < 3; i++) clip(i);
  gl_ClipDistance[gl_VertexIndex % 3] *= 2;
  gl_PointSize = 1;
  gl_Position = position + gl_ClipDistance[1];
}
