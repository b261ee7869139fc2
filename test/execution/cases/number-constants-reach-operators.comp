// Locals that hold constants become operands which WGSL would evaluate, and reject, before the shader runs.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  int lowest = -2147483647 - 1, minus_one = -1, past = 40, zero = 0;
  uint all = 0xffffffffu;
  float huge = 3e38, none = 0;
  float list[2] = float[](F(0), F(1));
  put(all + 2u); put(all * all); put(-lowest); put(abs(lowest)); put(lowest - 1); put(minus_one << 31); put(all << 4);
  put(uint(minus_one)); put(int(all)); put(ivec2(lowest, 3) * 2); put(I(0) + lowest + lowest);
  put(isinf(huge * 2)); put(isinf(-1 / none)); put(F(2) < huge + huge);
  if (U(0) == 77 && U(1) == 78) {
    put(I(1) / zero); put(U(1) << past); put(list[past]); put(sqrt(none - 1)); put(log(none));
    put(bitfieldExtract(I(2), past, past)); put(clamp(F(3), huge, none)); put(smoothstep(none, none, F(3)));
    put(normalize(vec2(none))); put(ldexp(F(4), past * 9)); put(int(huge)); put(packHalf2x16(vec2(huge)));
    put(mod(F(5), none));
  }
}
