// Taking one half of a 64-bit integer that a uniform buffer holds as raw words.
#version 460
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

// inputs: whole
layout(binding = 0, std140) uniform Spaced { uint64_t list[3]; i64vec3 vector; int64_t single; } spaced;
layout(binding = 1, scalar) uniform Tight { uint head; uint64_t list[3]; i64vec2 vector; } tight;
layout(push_constant) uniform Push { uint64_t list[3]; } push;

void main() {
  put(uint(spaced.list[U(0) % 3]));
  put(int(spaced.vector.z));
  put(unpack32(spaced.single * spaced.vector[U(1) % 3]));
  put(uint(tight.list[U(2) % 3]));
  put(unpack32(tight.vector.y >> 7));
  put(uint(push.list[1]) + uint(push.list[U(3) % 3] >> 32));
}
