// Halves that are only stored and converted, in a module with no arithmetic on them.
// inputs: whole
// lacks: f16
// also: --target core
#version 460
#extension GL_EXT_shader_16bit_storage : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) buffer Halves { float16_t singles[LANES]; f16vec4 vectors[LANES]; };

void main() {
  vec4 old = vec4(vectors[LANE]);
  put(old * float(singles[LANE]));
  vectors[LANE] = f16vec4(old.wzyx * F(0));
  singles[LANE] = float16_t(F(1) / 8);
}
