// A table is read in place, unless a store changes it between two fillings.
// reads: const 
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#define TABLE uint[](2, 3, 5, 7)

void main() {
  uint plain[4] = TABLE, patched[4] = TABLE, replaced[4] = TABLE, zeroed[4] = uint[](0, 0, 0, 0);
  zeroed = TABLE;
  for (uint i = 0; i < 4; i++) {
    plain = TABLE;
    put(plain[U(i) % 4] + zeroed[i]);
    put(patched[i] + replaced[i]);
    if (U(i) % 3 == 0) { patched = TABLE; replaced = TABLE; }
    patched[U(i + 4) % 4] = i;
    if (U(i) % 3 == 1) replaced = uint[](1, 4, 9, 16);
  }
  uint early = U(0);
  for (uint i = 0; i < 2; i++) {
    uint last;
    last = 9;
    if (U(i) % 2 == 0) { early += last; continue; }
    last = U(5);
    early ^= last;
  }
  put(early);
}
