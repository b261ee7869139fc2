// Each result is rounded to a half: computed in 32 bits, every one of these would keep its small part.
// inputs: whole
// also: --target core
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) buffer Sums { f16vec2 sums[LANES]; };

void main() {
  // Steps are 4 apart from 4096 on, so adding 1 or less gives the same under either rounding that Vulkan allows.
  float16_t large = float16_t(4096 + 4 * (U(0) % 512)), small = float16_t(U(1) % 4 + 1) * 0.25hf;
  put(uint(large + small));
  put(uint(float16_t(float(large) + 0.75)));
  put(uint(float16_t(int(large) + 1)));
  put(packFloat2x16(f16vec2(large, -large) + f16vec2(small, -small)));
  sums[LANE] = f16vec2(large, small) + small;
}
