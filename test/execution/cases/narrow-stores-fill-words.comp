// Bytes and halves that fill a word become one store: in any order, interleaved, or as vectors.
// inputs: whole
// lacks: atomic
// also: --target core
#version 460
#extension GL_GOOGLE_include_directive : require
#include "bytes.glsl"

struct Mixed { int8_t a; uint8_t b; int16_t c; };
layout(binding = 0) buffer Scalars { uint8_t quads[LANES][4]; uint8_t eights[LANES][8]; Mixed mixed[LANES]; };
layout(binding = 1) buffer Vectors { u8vec4 bytes[LANES]; i16vec4 shorts[LANES]; u8vec2 twos[LANES][2]; f16vec2 halves[LANES]; };

void main() {
  uint i = LANE;
  quads[i][2] = BYTE(0); quads[i][0] = BYTE(1); quads[i][3] = BYTE(2); quads[i][1] = BYTE(3);
  eights[i][0] = BYTE(0); eights[i][4] = BYTE(1); eights[i][5] = BYTE(2); eights[i][1] = BYTE(3);
  eights[i][2] = BYTE(4); eights[i][6] = BYTE(5); eights[i][7] = BYTE(6); eights[i][3] = BYTE(7);
  mixed[i].c = int16_t(-I(0)); mixed[i].a = int8_t(-I(1)); mixed[i].b = BYTE(2);
  bytes[i] = u8vec4(uvec4(U(0), U(1), U(2), U(3)));
  shorts[i] = i16vec4(ivec4(I(4), -I(5), I(6), -I(7)));
  twos[i][1] = u8vec2(uvec2(U(0), U(1))); twos[i][0] = u8vec2(uvec2(U(2), U(3)));
  halves[i] = f16vec2(F2(0));
}
