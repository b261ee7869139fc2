// Freezing keeps a value, and gives poison one value for all its uses.
// instructions: new
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifdef REFERENCE
#define poison() uvec2(7)
#define freeze(x) x
#else
spirv_instruction(extensions = ["SPV_KHR_poison_freeze"], capabilities = [5156], id = 5158) uvec2 poison();
spirv_instruction(id = 5159) uvec2 freeze(uvec2 value);
spirv_execution_mode(5157);
#endif

void main() {
  uvec2 any = freeze(poison());
  put(any + U(0) - any);
  put(freeze(uvec2(U(1), U(2))));
}
