// Half floats in vectors, matrices, builtins and conversions, on values that never round.
// inputs: whole
// also: --target core
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

shared f16vec2 tile[8];

void main() {
  f16vec3 v = f16vec3(F3(0)), w = f16vec3(F3(3)) * 0.5hf;
  f16mat2 m = f16mat2(v.xy, w.yz);
  tile[LOCAL] = m * v.zx + outerProduct(v.xy, w.xy)[1];
  barrier();
  put(vec2(tile[7 - LOCAL]));
  put(vec3(mod(v, 4.0hf) + clamp(w, -1.0hf, 1.5hf) + fract(w) + step(v, w) + mix(v, w, 0.25hf)));
  put(float(dot(v, w) + determinant(m)));
  put(vec2(inverse(f16mat2(2, v.x, 0, 4))[0]));
  float16_t whole;
  put(float(modf(w.x, whole) + ldexp(v.y, 2) + whole));
  put(ivec3(v * w)); put(ivec3(isnan(v)) + ivec3(isinf(w))); put(float(float16_t(I(0) >> 24)));
}
