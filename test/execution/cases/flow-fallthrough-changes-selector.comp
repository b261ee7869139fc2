// A case that falls through changes the variable that was switched on, continues the loop, or holds a loop.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  for (uint i = 0; i < 6; i++) {
    uint key = U(i) % 7;
    switch (key) {
      case 4: key = 1; put(10);
      case 0: key += 2; if (U(6) % 2 == 0) continue;
      default: for (uint j = 0; j < key; j++) { if (j == 3) break; put(j); }
      case 2: key = 0; if (U(7) % 3 == 0) break; put(20);
      case 1: put(key); break;
      case 5: if (i > 3) return;
      case 6: key = 99;
    }
    put(key);
  }
}
