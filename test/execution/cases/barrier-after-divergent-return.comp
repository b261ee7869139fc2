// Lanes return ahead of barriers. Vulkan leaves that undefined; the reference is what drivers do.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

shared uint tile[8];

void main() {
  tile[LOCAL] = U(0);
  barrier();
  bool stays = U(1) % 3 != 0;
#ifdef REFERENCE
#define WORK if (stays)
#else
#define WORK
  if (!stays) return;
#endif
  for (uint i = 1; i < 4; i++) {
    uint other;
    WORK other = tile[(LOCAL + i) % 8];
    barrier();
    WORK { tile[LOCAL] += other; put(other); }
    barrier();
  }
}
