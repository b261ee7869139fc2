// A lock with fences, and no barrier, guards plain workgroup memory.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

shared uint lock, total;

void main() {
  if (LOCAL == 0) lock = total = 0;
  barrier();
#ifdef REFERENCE
  atomicAdd(total, U(0));
#else
  for (bool is_done = false; !is_done;) {
    if (atomicCompSwap(lock, 0, 1) == 0) {
      memoryBarrierShared();
      total += U(0);
      memoryBarrierShared();
      atomicExchange(lock, 0);
      is_done = true;
    }
  }
#endif
  barrier();
  put(total);
}
