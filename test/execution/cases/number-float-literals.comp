// Literals whose shortest decimal form is fragile, or would read as an integer.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

const uint PATTERNS[8] = uint[](0x15ae43fd, 0x7f7fffff, 0x00800000, 0x4b800001, 0x4f000000, 0x5f800000, 0x3f7fffff,
    0xcf000000);
#define REAL(n) uintBitsToFloat(PATTERNS[n])

void main() {
  float reals[8] = float[](7.038531e-26, 3.4028235e38, 1.17549435e-38, 16777218.0, 2147483648.0,
      18446744073709551616.0, 0.99999994, -2147483648.0);
  put(floatBitsToUint(reals[LANE % 8]));
  put(floatBitsToUint(U(0) % 2 == 0 ? 7.038531e-26 : 4294967296.0));
  put(floatBitsToUint(vec2(1.0 / 0.0, -1.0 / 0.0)[U(1) % 2]));
  put(floatBitsToUint(REAL(U(2) % 8)));
}
