// 64-bit attributes and varyings are the words at their locations: two to a location, also by Component and in arrays.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "linked.glsl"

#ifdef REFERENCE
#ifdef VERTEX
layout(location = 4) in uvec4 given;
layout(location = 5) in uvec2 rest;
#endif
layout(location = 0) flat VARYING uvec4 words;
layout(location = 1) flat VARYING uvec2 last;
layout(location = 2) flat VARYING ivec4 others;
#else
#ifdef VERTEX
layout(location = 4) in u64vec3 given;
#endif
layout(location = 0) flat VARYING u64vec3 three;
layout(location = 1, component = 2) flat VARYING int64_t beside;
layout(location = 2) VARYING Block { flat int64_t list[2]; } block;
#endif
layout(location = 4) VARYING vec4 after;

void main() {
#ifdef VERTEX
  gl_Position = position;
  after = a;
#ifdef REFERENCE
  words = given; last = rest; others = n;
#else
  three = given; beside = pack64(n.xy); block.list[0] = n.z; block.list[1] = pack64(n.zw);
#endif
#else
#ifndef REFERENCE
  uvec4 words = uvec4(unpack32(three.x), unpack32(three.y));
  uvec2 last = unpack32(three.z);
  ivec4 others = ivec4(unpack32(beside), int(block.list[0]), unpack32(block.list[1]).y);
#endif
  first = after; second = vec4(last % 1000, 0, 1); integers = ivec4(words) * 3 + others;
#endif
}
