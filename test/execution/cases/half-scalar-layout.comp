// Halves packed with no padding, where neighbouring lanes write the two halves of one word.
// inputs: whole
// also: --target core
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_scalar_block_layout : require
#include "lanes.glsl"

layout(binding = 0, scalar) buffer Packed { float16_t singles[LANES + 1]; f16vec3 triples[LANES]; } tight;
layout(binding = 1, scalar) buffer Mixed { uint16_t count; f16mat3 matrices[LANES]; } mixed;

void main() {
  f16vec3 triple = tight.triples[LANE];
  tight.singles[LANE + 1] += triple.z;
  tight.triples[LANE] = mixed.matrices[LANE] * triple;
  mixed.matrices[LANE][U(0) % 3] = triple.zxy;
  put(uint(mixed.count));
}
