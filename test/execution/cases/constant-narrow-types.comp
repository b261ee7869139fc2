// Specialization constants of 8 and 16 bits wrap in their operations.
// target: vulkan1.2
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(constant_id = 0) const int16_t HALF = int16_t(-30000);
layout(constant_id = 1) const uint8_t BYTE = uint8_t(200);
const int16_t DOUBLED = HALF + HALF;
const uint8_t TRIPLED = BYTE * uint8_t(3);

void main() {
  put(int(DOUBLED) + int(HALF / int16_t(I(0) & 7 | 1)));
  put(uint(TRIPLED) + uint(BYTE + uint8_t(U(1))));
}
