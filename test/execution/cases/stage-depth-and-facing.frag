// Depth is written in a callee and at two returns; the position and facing are read there too.
#version 460

layout(location = 0) out vec4 colour;
layout(location = 2) out uint word;

void write_depth(float scale) { gl_FragDepth = gl_FragCoord.z * scale; colour = gl_FragCoord; }

void main() {
  write_depth(gl_FrontFacing ? 0.5 : 0.25);
  word = uint(gl_HelperInvocation) + 2 * uint(gl_FrontFacing);
  if (gl_FragCoord.x < 3) return;
  gl_FragDepth += 0.125;
}
