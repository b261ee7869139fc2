// From SPIR-V 1.4, OpSelect and phis take structs, arrays and matrices, whose parts are then replaced.
// target: vulkan1.2
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Part { uvec2 a; mat2 m; uint list[20]; };

void main() {
  Part x, y;
  x.a = uvec2(U(0), 1); x.m = mat2(F4(0));
  y.a = uvec2(2, U(1)); y.m = mat2(F4(4));
  for (uint i = 0; i < 20; i++) { x.list[i] = i; y.list[i] = U(i % 8); }
  for (uint i = 0; i < 3; i++) {
    Part picked = U(i) % 2 == 0 ? x : y;
    picked.list[17] += picked.a.y;
    picked.m[1].x = picked.m[0].y;
    y = x;
    x = picked;
  }
  mat2 m = U(4) % 2 == 0 ? x.m : y.m;
  put(m * F2(2)); put(x.a + y.a); put(x.list[17] + y.list[U(5) % 20]); put(x == y);
}
