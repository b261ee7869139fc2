// Returns, breaks and continues from loops within switches within loops. The optimizer turns the returns into exits.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

uint search(uint seed) {
  for (uint i = 0; i < 4; i++) {
    switch ((seed >> i) % 4) {
      case 0:
        for (uint j = 0; j < 3; j++) {
          switch ((seed >> (8 + i + 2 * j)) % 5) {
            case 0: continue;
            case 1: return 100 + 10 * i + j;
            case 2: if (j == 1) break; seed += 64;
            default: if (seed % 3 == 0) { seed ^= 0x500; continue; }
          }
          if (seed % 7 == 0) break;
          put(j);
        }
        if (seed % 5 == 0) continue;
        break;
      case 1: do { if (seed % 3 == 1) break; if (seed % 3 == 2) continue; return 200 + i; } while (false);
      case 2: seed = seed * 5 + 1; continue;
    }
    put(seed);
  }
  return seed;
}

void main() {
  for (uint n = 0; n < 4; n++) put(search(U(n)));
}
