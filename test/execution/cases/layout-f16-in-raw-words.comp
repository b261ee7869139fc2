// Half floats in a buffer that two blocks share, so that each is half of a raw word.
// inputs: whole
// also: --target core
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_EXT_scalar_block_layout : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Record { float16_t a; f16vec3 b; f16mat2 m; float16_t c; };
layout(binding = 0, scalar) buffer Records { Record records[16]; };
layout(binding = 0) buffer Words { uint words[72]; };

void main() {
  Record record = records[LANE];
  record.b.xy = record.m * record.b.zy + record.c;
  records[LANE] = record;
  records[LANE].m[U(0) % 2][U(1) % 2] = float16_t(F(0)) + 0.5hf;
  memoryBarrierBuffer();
  barrier();
  put(words[LANE / 8 * 36 + 4] >> 16 & 0x7fff);
}
