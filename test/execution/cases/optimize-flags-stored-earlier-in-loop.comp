// Without names, a value from before a loop must not reach a load that follows the loop's only store in the text.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  put(U(0) % 2 == 0 && U(1) % 2 == 0);
  uint other_arm = 1, after_continue = 2, in_update = 3;
  for (uint i = 0; i < 4; i++) {
    if ((U(2) >> i & 1) == 0) other_arm = 5; else put(other_arm);
  }
  for (uint i = 0; i < 4; i++) {
    if ((U(3) >> i & 1) == 0) { after_continue = 6; continue; }
    put(after_continue);
  }
  for (uint i = 0; i < 4; i++, put(in_update + 1)) in_update = U(i);
}
