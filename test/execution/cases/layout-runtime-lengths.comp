// The lengths of runtime arrays whose elements are wrapped, raw words or parts of words.
#version 460
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, std140) buffer A { uint head; uint list[]; } a;
layout(binding = 1, scalar) buffer B { uint head; vec3 list[]; } b;
layout(binding = 2, scalar) buffer C { uint head; uint16_t list[]; } c;
layout(binding = 3, scalar) buffer D { uint head[3]; u8vec3 list[]; } d;
layout(binding = 4, std430, row_major) buffer E { vec2 head; mat3x2 list[]; } e;

void main() {
  put(ivec4(a.list.length(), b.list.length(), c.list.length(), d.list.length()));
  put(e.list.length());
  put(a.list[a.list.length() - 1 - LANE]);
  put(b.list[b.list.length() - 1 - LANE]);
  put(uint(c.list[c.list.length() - 1 - LANE]));
  put(uvec3(d.list[d.list.length() - 1 - LANE]));
}
