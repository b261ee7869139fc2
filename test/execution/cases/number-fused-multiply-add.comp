// OpFmaKHR rounds once: the bits of 49,152 results a round are hashed. Denormals may be flushed, and zeros lose their sign.
// instructions: new
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"
#include "fused.glsl"

#ifdef REFERENCE
float fused(float a, float b, float c) { return float(rounded_to_odd(a, b, c)); }
#else
spirv_instruction(extensions = ["SPV_KHR_fma"], capabilities = [6030], id = 4427) float fused(float a, float b, float c);
#endif

void main() {
  state = U(0) + LANE;
  for (uint kind = 0; kind < KINDS; kind++) {
    uint hash = 0;
    for (uint i = 0; i < 512; i++) {
      vec3 v = uintBitsToFloat(operands(kind, 23, 1, 254));
      uint bits = floatBitsToUint(fused(v.x, v.y, v.z));
      hash = hash * 31 + ((bits & 0x7fffffff) <= 0x800000 ? 0 : bits ^ bits >> 16);
    }
    put(hash);
  }
}
