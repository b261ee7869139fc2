// 8- and 16-bit members that are only loaded, converted and stored, in std140 and push constants.
#version 460
#extension GL_EXT_shader_16bit_storage : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, std140) uniform Spaced { int16_t list[3]; u8vec4 bytes; i16vec3 triple; int8_t last; } spaced;
layout(push_constant) uniform Push { int8_t list[7]; u16vec2 pair; } push;
layout(binding = 1) buffer Target { i16vec4 halves[16]; i8vec2 bytes[16]; } target;

void main() {
  ivec4 sum = ivec4(ivec3(spaced.triple), int(spaced.last)) + ivec4(uvec4(spaced.bytes)) + int(spaced.list[U(0) % 3]);
  put(sum);
  target.halves[LANE] = i16vec4(sum);
  target.bytes[LANE] = i8vec2(ivec2(uvec2(push.pair)) + int(push.list[U(1) % 7]));
}
