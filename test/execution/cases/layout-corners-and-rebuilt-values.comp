// Matrices and vectors are rebuilt from parts that are all, or almost all, those of one uniform.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Pair { vec2 first, second; };
layout(binding = 0, row_major) uniform Rows { mat4 m; mat4x3 wide; vec4 v, w; Pair pairs[2]; };

void main() {
  put(mat3(m) * F3(0)); put(mat2x3(wide) * F2(0)); put(mat3x2(m) * F3(1));
  put(vec4(v.x, v.y, v.z, v.w) + 2 * vec4(v.x, w.y, v.z, v.w) + 3 * vec4(v.y, v.x, v.z, v.w) + vec4(v.xy, w.z, v.w));
  uint i = U(0) % 2;
  Pair mixed = Pair(pairs[i].first, pairs[1 - i].second), same = Pair(pairs[i].first, pairs[i].second);
  put(mixed.second + 2 * same.second);
  vec4 r = F4(0), s = F4(4);
  vec3 t = F3(2);
  put(mat2x3(r.x, s.x, t.x, r.y, s.y, t.y) * F2(3));
  mat4 whole = m;
  put(mat3(whole[0].xyz, whole[1].xyz, whole[2].xyz) * t + mat3(whole[0].xyz, whole[2].xyz, whole[1].xyz) * t);
}
