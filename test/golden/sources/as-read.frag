// options: --dump-after read
#version 460
#extension GL_EXT_demote_to_helper_invocation : require
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(location = 0) in vec2 uv;
layout(location = 0) out float shade;
layout(binding = 0) uniform sampler2D pictures[2];
layout(binding = 1, r32ui) uniform uimageBuffer counts;

void main() {
  if (uv.x < 0) discard;
  if (uv.y < 0) demote;
  precise float area = uv.x * uv.y;
  for (int64_t i = 0; i < 2; i++) imageAtomicAdd(counts, int(i), 1u);
  memoryBarrierImage();
  shade = area + textureLod(pictures[1], uv, 0).r;
}
