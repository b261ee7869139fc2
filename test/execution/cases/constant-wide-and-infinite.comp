// A 64-bit constant is two overrides, and an infinite default has a finite stand-in.
// has: @id(65535)
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "lanes.glsl"

layout(constant_id = 1) const uint64_t K = 0x500000007ul;
layout(constant_id = 2) const float FAR = 1.0 / 0.0;

void main() {
  put(unpack32(K * U(0)));
  put(floatBitsToUint(FAR) ^ U(1));
}
