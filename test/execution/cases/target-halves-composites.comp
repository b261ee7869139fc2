// Matrices, workgroup memory and overrides of halves become floats, and buffers keep their bytes.
// options: --target core
// inputs: whole
// lacks: f16
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(constant_id = 0) const float16_t SCALE = 1.5hf;
layout(binding = 0) buffer Halves { f16mat3x2 matrices[LANES]; f16vec3 vectors[LANES]; float16_t singles[LANES]; };
shared f16vec2 passed[8];

void main() {
  f16vec2 product = matrices[LANE] * vectors[LANE];
  passed[LOCAL] = product * SCALE;
  barrier();
  put(vec2(passed[7 - LOCAL]));
  put(float(dot(vectors[LANE], f16vec3(F3(0)))));
  put(vec2((matrices[LANE] * transpose(matrices[LANE]))[1]));
  put(ivec2(fma(product, f16vec2(2), f16vec2(singles[LANE]))));
  matrices[LANE] = matrices[LANE] * singles[LANE] + outerProduct(product, f16vec3(1, 0, -1));
  vectors[LANE].y = -product.x;
  singles[LANE] = mod(abs(product.y), 4.0hf);
}
