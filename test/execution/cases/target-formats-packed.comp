// Channels of 10, 11 and 2 bits are rounded each to its own size.
// options: --target core
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifdef REFERENCE
layout(binding = 0, rgba32f) uniform writeonly image2D scaled;
layout(binding = 1, rgba16ui) uniform writeonly uimage2D whole;
layout(binding = 2, rgba16f) uniform writeonly image2D small;
#else
layout(binding = 0, rgb10_a2) uniform writeonly image2D scaled;
layout(binding = 1, rgb10_a2ui) uniform writeonly uimage2D whole;
layout(binding = 2, r11f_g11f_b10f) uniform writeonly image2D small;
#endif

void main() {
  ivec2 at = ivec2(LANE, 1);
  // The excess is under half a step of any small float from 1 on.
  vec4 value = F4(0), steps = vec4(1023, 1023, 1023, 3), floats = vec4(floor(F3(4) * 4) + 1.0 / 512, 5);
#ifdef REFERENCE
  value = round(clamp(value, 0, 1) * steps) / steps;
  floats = vec4(mix(max(floor(floats.xyz), 0), floats.xyz, equal(floor(floats.xyz), vec3(0))), 1);
#endif
  imageStore(scaled, at, value);
  imageStore(whole, at, uvec4(U(0), U(1), U(2), U(3)) & uvec4(steps));
  imageStore(small, at, floats);
}
