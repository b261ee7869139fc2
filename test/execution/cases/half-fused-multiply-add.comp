// OpFmaKHR rounds halves once, and not first to a float. Results outside the normal range are left out.
// instructions: new
// also: --target core
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_spirv_intrinsics : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"
#include "fused.glsl"

#ifdef REFERENCE
float fused(vec3 v) {
  uint64_t bits = doubleBitsToUint64(rounded_to_odd(v.x, v.y, v.z)), last = 1ul << 42;
  return float(uint64BitsToDouble(bits + (last / 2 - 1) + (bits >> 42 & 1) & -last));
}
#else
spirv_instruction(extensions = ["SPV_KHR_fma"], capabilities = [6030], id = 4427)
f16vec2 fused_halves(f16vec2 a, f16vec2 b, f16vec2 c);
float fused(vec3 v) { return fused_halves(f16vec2(1, v.x), f16vec2(2, v.y), f16vec2(3, v.z)).y; }
#endif

void main() {
  state = U(0) + LANE;
  for (uint kind = 0; kind < KINDS; kind++) {
    uint hash = 0;
    for (uint i = 0; i < 512; i++) {
      uint bits = floatBitsToUint(fused(uintBitsToFloat(operands(kind, 10, 113, 142))));
      uint size = bits & 0x7fffffff;
      hash = hash * 31 + (size <= 113 << 23 || size >= 143 << 23 ? 0 : bits >> 13);
    }
    put(hash);
  }
}
