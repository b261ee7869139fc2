// Nineteen locations share carriers: vectors straddle them, and flat floats travel with integers.
// options: --target core
// lacks: @location(16)
#version 460
#extension GL_GOOGLE_include_directive : require
#include "linked.glsl"

layout(location = 0) VARYING float singles[9];
layout(location = 9) VARYING mat3 matrix;
layout(location = 12) flat VARYING int i;
layout(location = 13) flat VARYING vec2 f;
layout(location = 14) flat VARYING uvec3 u;
layout(location = 15) centroid VARYING vec3 c;
layout(location = 16, component = 1) VARYING float y;
layout(location = 16, component = 2) VARYING vec2 zw;
layout(location = 17) noperspective VARYING vec3 l;
layout(location = 18) VARYING vec2 last;

void main() {
#ifdef VERTEX
  gl_Position = position;
  for (int j = 0; j < 9; j++) singles[j] = a[j % 4] * j + b[j / 4];
  matrix = mat3(a.xyz, b.xyz, a.wzy * b.wzy);
  i = n.x; f = b.zw; u = uvec3(n.yzw); c = a.zxy; y = b.y; zw = a.wx; l = b.wxz; last = a.yy - b.xz;
#else
  first = vec4(matrix * vec3(1, 2, 3), y) + vec4(f, zw);
  second = vec4(c + 2 * l, last.x - 3 * last.y);
  for (int j = 0; j < 9; j++) second[j % 4] += singles[j] * (j + 1);
  integers = ivec4(u, i);
#endif
}
