// Component stores are merged into one, though their values come from the vector that they change.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

uvec4 global;

void main() {
  uvec4 v = uvec4(U(0), U(1), U(2), U(3)), list[2] = uvec4[](v, v.wzyx);
  global = v + 1;
  v.xy = v.yx;
  v.zwx = v.xzw;
  put(v);
  global.yx = v.zw;
  global.z = global.x;
  global.xw = global.zy;
  put(global);
  uint i = U(4) % 2;
  list[i].xy = v.zw;
  list[1 - i].zw = v.xy;
  list[i++ % 2].yz = list[0].zy;
  v.x = list[0].y;
  v.x = list[0].z;
  v[i] = list[0].w;
  put(list[0] + 3 * list[1] + 5 * v);
}
