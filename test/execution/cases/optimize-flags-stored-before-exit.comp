// Without names, a store in an arm that leaves a loop or a switch must be seen after it.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  put(U(0) % 2 == 0 && U(1) % 2 == 0);
  uint found = 9, picked = 1;
  for (uint i = 0; i < 4; i++) {
    if (U(i) % 4 == 0) { found = 2; break; }
  }
  switch (U(4) % 3) {
    case 0:
      if (U(5) % 2 == 0) { picked = 3; break; }
      put(picked);
  }
  put(uvec2(found, picked));
}
