// Push constants that var<immediate> can only hold as separate words.
// options: --push-constants immediate
#version 460
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(push_constant, scalar) uniform Push { uint8_t bytes[5]; int16_t half_word; vec3 vector; i8vec3 triple; } push;

void main() {
  put(push.bytes[U(0) % 5] + int(push.half_word) + push.triple[U(1) % 3]);
  put(push.vector);
}
