// Lanes leave a loop of barriers at different times, and keep the values that they had then.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

shared uint tile[8];

void main() {
  uint sum = 0, i = 0, last = 0;
#ifdef REFERENCE
  bool is_inside = true;
  for (uint turn = 0; turn < 6; turn++) {
    if (is_inside) { last = sum + turn; tile[LOCAL] = last + U(turn); }
    barrier();
    if (is_inside) sum += tile[(LOCAL + 3) % 8];
    barrier();
    is_inside = is_inside && U(turn) % 5 != 0;
    if (is_inside) i++;
  }
#else
  for (; i < 6; i++) {
    last = sum + i;
    tile[LOCAL] = last + U(i);
    barrier();
    sum += tile[(LOCAL + 3) % 8];
    barrier();
    if (U(i) % 5 == 0) break;
  }
#endif
  put(uvec3(sum, i, last));
}
