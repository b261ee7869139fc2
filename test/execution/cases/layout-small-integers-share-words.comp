// Lanes store neighbouring bytes and halves of one word, in structs of odd size.
#version 460
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Odd { int8_t a; u8vec3 b; uint8_t c; };
struct Mixed { uint8_t a; i16vec3 b; uint c; int64_t d; float e; int16_t f; };
layout(binding = 0, scalar) buffer Bytes { uint8_t bytes[17]; int16_t halves[17]; Odd odds[16]; };
layout(binding = 1, scalar) buffer Records { Mixed records[]; };
layout(binding = 2, scalar) uniform Constants { Odd table[5]; i16vec2 pairs[3]; };

void main() {
  put(int(halves[LANE]) + int(odds[LANE].a));
  bytes[LANE] += uint8_t(U(0));
  halves[LANE] = int16_t(I(1));
  odds[LANE] = table[U(2) % 5];
  odds[LANE].b[U(3) % 3] = uint8_t(U(4));
  Mixed record = records[LANE];
  record.b.zx = pairs[U(5) % 3];
  record.d -= record.f;
  record.a++;
  records[LANE] = record;
}
