// Halves in a storage buffer, as scalars, vectors, matrices and array elements, beside wider members.
// inputs: whole
// also: --target core
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Record { float16_t a; f16vec3 b; float wide; f16vec2 c; f16mat3x2 m; float16_t list[3]; f16vec4 d; };
layout(binding = 0) readonly buffer Given { Record given[LANES]; };
layout(binding = 1) buffer Made { float16_t head; Record made[]; };

void main() {
  Record record = given[LANE];
  put(float(record.a + record.list[U(0) % 3] + head));
  put(vec2(record.m * record.b));
  record.c += record.d.wy;
  made[LANE] = record;
  made[LANE].b.y = record.a * 0.5hf;
  made[LANE].m[U(1) % 3][U(2) % 2] = float16_t(record.wide);
  put(made.length());
}
