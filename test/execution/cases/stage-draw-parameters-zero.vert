// With `zero`, the bases need no buffer and read as 0.
// options: --draw-parameters zero
#version 460

layout(location = 0) in vec4 position;
#ifdef REFERENCE
#define BASES 0
#else
#define BASES gl_BaseVertex + gl_BaseInstance + gl_DrawID
#endif
invariant gl_Position;

void main() { gl_Position = position + (gl_VertexIndex - (BASES)); }
