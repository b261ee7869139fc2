// Variables that only a loop uses, and that an iteration reads from the one before.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  uint whole, once, arms;
  uvec2 parts;
  for (uint i = 0; i < 6; i++) {
    if (i == 0) once = U(7);
    if (i > 0) put(whole + once + arms + parts[(i + 1) % 2]);
    parts[i % 2] = U(i);
    whole = i * U(6);
    if (i == 0 || U(i) % 2 == 0) arms = i + 1;
    else if (U(i) % 3 == 0) continue;
    else arms = 77;
  }
}
