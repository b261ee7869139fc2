// Vectors of 64-bit integers are swizzled, indexed, selected, shared and passed on.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#include "wide.glsl"
shared i64vec3 tile[8];

void twist(inout i64vec3 v, uint i) { v.zx = v.xy - v[i]; }

void main() {
  i64vec3 v = i64vec3(I64(0), i64vec2(I64(2), I64(4)));
  u64vec4 w = u64vec4(v, 7) * 3ul + u64vec4(U(6));
  twist(v, U(7) % 3);
  v[U(6) % 3] <<= 5;
  tile[LOCAL] = mix(v, i64vec3(w.wzy), lessThan(v, v.yzx));
  tile[LOCAL].y++;
  barrier();
  v = tile[7 - LOCAL] >> i64vec3(1, 33, 0);
  put64(v.x); put64(v.y); put64(v.z);
  put(ivec3(v)); put(v == i64vec3(w)); put(any(equal(w, w.yxwz))); put(vec3(v % 1l + (v & 255l)));
}
