// Globals that main sets first become initializers, and constants only if nothing else writes them.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Pair { uint a; ivec2 b; };
uint never_written = 7, written_in_callee = 3, written_as_argument = 4, zero = 0;
Pair pair = Pair(5, ivec2(-1, 2));
uvec3 partly_written = uvec3(1, 2, 3);
float table[3] = float[](0.5, 1.5, 2.5), whole = 9;
uint derived = never_written * 2 + written_in_callee;

void change(inout uint x) { x += written_in_callee++; }

void main() {
  put(written_in_callee + derived);
  change(written_as_argument);
  partly_written[U(0) % 3] = never_written;
  put(modf(F(0) * 4, whole) + whole + table[U(1) % 3] * table[zero]);
  put(partly_written[zero] + written_in_callee * written_as_argument + pair.b[U(2) % 2] + pair.a);
  put(never_written - 9 << never_written * 4);
  if (zero != 0) put(U(3) / zero + partly_written[never_written]);
}
