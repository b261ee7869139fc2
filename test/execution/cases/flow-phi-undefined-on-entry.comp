// Once optimized, `last` is a phi that is undefined on entry, and must still survive each iteration.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  uint last, sum = 0;
  for (uint i = 0; i < 5; i++) {
    if (i > 0) sum = sum * 3 + last;
    last = U(i);
  }
  put(sum);
}
