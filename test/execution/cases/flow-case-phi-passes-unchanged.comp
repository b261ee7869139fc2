// Once optimized, a case's phi goes straight to the next iteration, though the other cases leave the loop.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  uint state = U(0) % 4;
  for (;;) {
    uint next = state + 4;
    switch (state) {
      case 0: next = 1;
      case 1: state = next; continue;
    }
    break;
  }
  put(state);
}
