// Precise sums are neither reassociated nor fused, so they round, and show their own error.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

precise float lost(float x, float y) {
  precise float sum = x + y;
  precise float error = y - (sum - x);
  return error;
}

void main() {
  float x = F(0), y = F(1);
  precise float whole = (y * 8 + 12582912.0) - 12582912.0;
  put(int(whole * 256));
  put(floatBitsToUint(abs(lost(x * 4096, y))));
  precise vec3 pair = (F3(2) + 49152.0) - 49152.0;
  put(ivec3(pair * 65536));
  precise float product = x * y;
  precise float rest = x * y - product;
  put(rest == 0);
}
