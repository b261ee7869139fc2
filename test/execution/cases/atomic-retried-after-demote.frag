// A demoted invocation reaches a float addition, whose retry loop it must leave though nothing is exchanged.
// target: vulkan1.3
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_shader_atomic_float : require

layout(binding = 0) buffer Cells { float cells[64]; };
layout(location = 0) out float seen;

void main() {
  uint pixel = uint(gl_FragCoord.y) * 8 + uint(gl_FragCoord.x);
  if (pixel % 3 == 0) demote;
#ifdef REFERENCE
  seen = cells[pixel];
  cells[pixel] += 0.5;
#else
  seen = atomicAdd(cells[pixel], 0.5);
#endif
}
