// With any override, naga evaluates named constant vectors and matrices as it creates the pipeline.
// constants: 0=-3.5 1=0
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(constant_id = 0) const float GAIN = 2;
layout(constant_id = 1) const bool SWAPS = true;

vec3 from_hsv(vec3 c) {
  vec4 k = vec4(1, 2.0 / 3, 1.0 / 3, 3);
  vec3 p = abs(fract(c.xxx + k.xyz) * 6 - k.www);
  return c.z * mix(k.xxx, clamp(p - k.xxx, 0, 1), c.y);
}

void main() {
  vec2 own = vec2(GAIN, 0.25);
  mat2 m = mat2(GAIN, 1, 2, 3), n = mat2(1, GAIN, 0, 4);
  mat2 sum = m + n;
  float huge = 1e30, gain = GAIN;
  put(from_hsv(F3(0)));
  put(F2(0) * own.y * own.x + own.yx);
  put(m * n * vec2(1, 2) + sum[1] * F(1));
  put(SWAPS ? own.yx : own);
  if (U(0) == 0x12345678) put(huge * huge * gain);
}
