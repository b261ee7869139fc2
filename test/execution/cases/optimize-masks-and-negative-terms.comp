// A mask that is wider than a sign extension must keep it, and the least integer has no opposite.
// reads: - 3
// reads: var chosen
#version 450
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

int halve(int x) {
  put(x);
  return x / 2;
}

void main() {
  put(uint((I(0) << 24) >> 24) & 0xffu);
  put(uint((I(0) << 24) >> 24) & 0x1ffu);
  put(((I(1) << 16) >> 16) & 0xff00);
  put(((I(1) << 16) >> 8) & 0xff);
  put(((U(2) << 8) >> 8) & 0x1ffffffu);
  put(I(0) + -3);
  put(I(1) + int(0x80000000u));
  put(F(0) + -0.5);
  for (int i = 0; i < 3; i++) {
    int chosen = (I(2) >> i & 1) != 0 ? halve(I(0) + i) : halve(I(1) - i);
    put(chosen ^ i);
    put(chosen);
  }
}
