#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/noise.glsl"

layout(location = 0) in vec4 position;
layout(location = 0) out vec2 uv;
layout(location = 1) flat out int mode;

void main() {
  uv = position.xy * 401.0;
  mode = gl_VertexIndex * 402;
  gl_Position = position * noise(uv) * 403.0;
}
