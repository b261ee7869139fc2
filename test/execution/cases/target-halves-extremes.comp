// Halves in floats keep their denormals, and overflow to infinity.
// options: --target core
// inputs: whole
// lacks: f16
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) buffer Halves { f16vec4 stored[LANES]; };

void main() {
  float16_t tiny = unpackFloat2x16(U(0) & 0x83fe).x, large = float16_t(40000 + 32 * (U(1) % 512));
  put(packFloat2x16(f16vec2(tiny + tiny, tiny * 0.5hf)));
  put(float(tiny) * 16777216);
  put(packFloat2x16(f16vec2(large + large, -large * large)));
  put(isinf(large * 2.0hf));
  put(large * 2.0hf > large);
  put(packFloat2x16(f16vec2(float(large) * 4, float(tiny) / 2)));
  stored[LANE] = f16vec4(tiny, -tiny, large, tiny * 4.0hf);
}
