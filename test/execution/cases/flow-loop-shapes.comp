// Loops that look like `for` or `while`, but whose counter, test or update must not move.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

uint next(inout uint state) { return state = state * 5 + 1; }

void main() {
  uint i = 0, limit = U(0) % 5, copy = i;
  while (i < limit) { if (U(i) % 2 == 0) { i += 2; continue; } put(i); i++; }
  put(i + copy);
  for (uint j = 0, k = 9; j < k; j++, k--) { if (j == limit) continue; put(j * k); }
  uint state = U(1);
  for (uint n = 0; next(state) % 4 != 0 && n < 9; n += next(state) % 2 + 1) put(n);
  uint m = 0;
  while (m < 9) { uint step = U(m % 8) % 3 + 1; put(step); m += step; }
  for (uint outer = 0, inner = 0; outer < 3; outer++) for (; inner < 2 * outer + limit; inner++) put(inner);
  do { if (state % 3 == 0) continue; put(state); } while (next(state) % 4 != 0);
}
