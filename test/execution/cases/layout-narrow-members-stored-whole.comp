// A struct is stored whole, and its narrow members are in words that they do not fill.
// target: vulkan1.2
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
#include "lanes.glsl"

struct Entry { uint key; uint8_t bytes[3]; mat2 matrix; u8vec2 pairs[3]; };
layout(binding = 0, scalar) buffer Entries { Entry entries[LANES]; };

void main() {
  entries[LANE] = Entry(U(0), uint8_t[](uint8_t(U(1)), uint8_t(U(2)), uint8_t(U(3))), mat2(F4(0)),
                        u8vec2[](u8vec2(U(4)), u8vec2(U(5)), u8vec2(U(6))));
}
