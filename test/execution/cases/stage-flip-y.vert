// Y is negated once, at every return, and never where the shader reads its own position.
// options: --flip-y
#version 460

layout(location = 0) in vec4 position;
layout(location = 0) out vec2 seen;

void place() {
  gl_Position = position;
  seen = gl_Position.xy;
}

void main() {
  place();
  bool is_done = gl_VertexIndex % 2 == 0;
#ifdef REFERENCE
  gl_Position.y = is_done ? -gl_Position.y : -(gl_Position.y + 1);
#else
  if (is_done) return;
  gl_Position.y += 1;
#endif
}
