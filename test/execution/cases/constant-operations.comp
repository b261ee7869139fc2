// Operations on specialization constants, some of which would fail a pipeline if WGSL evaluated them.
// constants: 0=-2147483648 1=4294967295 2=0 3=-0.75 4=0
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(constant_id = 0) const int SIGNED = -7;
layout(constant_id = 1) const uint UNSIGNED = 9;
layout(constant_id = 2) const bool CHOICE = true;
layout(constant_id = 3) const float REAL = 1.5;
layout(constant_id = 4) const int DIVISOR = 3;
const int WRAPS = SIGNED * 3 - 1;
const uint MIXED = uint(SIGNED) + UNSIGNED << 3;
const ivec3 VECTOR = ivec3(SIGNED, 2, WRAPS).zxy + ivec3(UNSIGNED);
const bool BOTH = CHOICE && SIGNED < 0 || UNSIGNED > 10;
const uint PICKED = CHOICE ? UNSIGNED / 2 : ~UNSIGNED;
uint start = UNSIGNED + 2;

void main() {
  put(WRAPS); put(MIXED); put(VECTOR); put(VECTOR[U(0) % 3]); put(BOTH); put(PICKED); put(-SIGNED);
  put(start++ + start);
  put(vec2(REAL, 2) * REAL + float(SIGNED >> 28));
  if (DIVISOR != 0) put(I(1) / DIVISOR + 100 / DIVISOR);
  if (UNSIGNED < 32) put(U(2) << UNSIGNED | bitfieldExtract(U(3), int(UNSIGNED), 8));
  if (REAL > 0) put(sqrt(REAL) + clamp(F(0), 0, REAL) + smoothstep(-0.75, REAL, F(1)));
  if (UNSIGNED < 10) put(U(UNSIGNED - 5));
  switch (DIVISOR) { case 0: put(1); case 3: put(2); }
}
