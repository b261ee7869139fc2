// Reductions and scans of every operator, though WGSL scans only sums and products.
// inputs: whole
#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#define FORMS(name, value) \
  put(subgroup##name(value)); put(subgroupInclusive##name(value)); put(subgroupExclusive##name(value));

void main() {
  FORMS(Add, I(0)) FORMS(Mul, uvec2(U(1), U(2))) FORMS(Add, F(0)) FORMS(Mul, F(1))
  FORMS(Min, I(3)) FORMS(Min, U(3)) FORMS(Max, ivec2(I(4), I(5))) FORMS(Max, U(4))
  FORMS(And, U(5)) FORMS(Or, I(6)) FORMS(Xor, U(7))
  FORMS(And, U(0) % 4 != 0) FORMS(Or, U(1) % 4 == 0) FORMS(Xor, U(2) % 2 == 0)
  put(floatBitsToUint(subgroupExclusiveMin(F(2)))); put(floatBitsToUint(subgroupExclusiveMax(F(3))));
}
