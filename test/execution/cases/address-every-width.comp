// Scalars and vectors of each width in scalar layout, where neighbouring lanes share words.
// options: --device-addresses 2
// also: --target core
// target: vulkan1.2
// inputs: whole
#version 460
#extension GL_GOOGLE_include_directive : require
#include "addresses.glsl"
#include "lanes.glsl"

struct Record { uint8_t a; i8vec3 b; int16_t c; u16vec3 d; f16vec2 e; vec3 f; int64_t g; u64vec2 h; };
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Records { Record at[16]; };
layout(buffer_reference, scalar, buffer_reference_align = 1) buffer Bytes { u8vec3 at[16]; };
layout(buffer_reference, scalar, buffer_reference_align = 2) buffer Halves { float16_t at[16]; };
layout(push_constant) uniform Roots { Records from, to; Bytes bytes; Halves halves; };

void main() {
  Record record = from.at[LANE];
  put(uint(record.a)); put(ivec3(record.b)); put(int(record.c)); put(uvec3(record.d)); put(vec2(record.e));
  record.g -= int64_t(record.h.y);
  to.at[LANE] = record;
  to.at[LANE].b[U(0) % 3] = int8_t(U(1));
  bytes.at[LANE] += u8vec3(U(2), U(3), U(4));
  halves.at[LANE] += record.e.y;
}
