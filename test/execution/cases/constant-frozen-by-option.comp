// --constant replaces the defaults, in values and in sizes.
// options: --constant 0=5 --constant 1=-0.5 --constant 2=false --constant 3=-5000000000
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifdef REFERENCE
const int COUNT = 5;
const float SCALE = -0.5;
const bool CHOICE = false;
const int64_t WIDE = -5000000000l;
#else
layout(constant_id = 0) const int COUNT = 2;
layout(constant_id = 1) const float SCALE = 3;
layout(constant_id = 2) const bool CHOICE = true;
layout(constant_id = 3) const int64_t WIDE = 1;
#endif

void main() {
  float list[COUNT + 1];
  for (int i = 0; i <= COUNT; i++) list[i] = F(i) * SCALE;
  put(list[U(0) % list.length()]);
  put(CHOICE ? U(1) : U(2));
  put(unpack32(WIDE + I(3)));
}
