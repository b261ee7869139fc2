// Loop counts and conditions that come from workgroup memory, which workgroupUniformLoad makes uniform.
// lacks: atomic
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Control { uint count; bool goes_on; };
shared Control control;
shared uint limits[2], tile[8];

void main() {
  if (LOCAL == 3) { control = Control(U(0) % 3 + 1, true); limits = uint[](U(1) % 3, U(2) % 3); }
  tile[LOCAL] = U(3);
  barrier();
  for (uint i = 0; i < control.count + limits[gl_WorkGroupID.x]; i++) {
    uint other = tile[(LOCAL + 1) % 8];
    barrier();
    tile[LOCAL] += other;
    barrier();
  }
  for (uint turn = 0; control.goes_on; turn++) {
    barrier();
    if (LOCAL == turn) control.goes_on = turn < 5 && tile[LOCAL] % 4 != 0;
    barrier();
    put(turn);
  }
  put(tile[LOCAL]);
}
