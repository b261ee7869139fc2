// Narrow arrays in arrays of structs, with dynamic indices at each level, and whole structs of them.
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "bytes.glsl"

struct Inner { uint head; uint8_t bytes[2][6]; uint16_t shorts[2]; };
struct Outer { Inner inner[2]; uint tail; };
layout(binding = 0) buffer Data { Outer outer[LANES]; };
layout(binding = 1) buffer Copies { Inner copies[LANES]; };

void main() {
  uint i = LANE, j = U(0) % 2, k = U(1) % 2;
  outer[i].inner[j].bytes[k][U(2) % 6] = BYTE(3);
  outer[i].inner[k].shorts[0] = SHORT(4); outer[i].inner[j].shorts[1] = SHORT(5);
  outer[i].inner[1 - j].shorts[1] = SHORT(6); outer[i].inner[1 - j].shorts[0] = SHORT(7);
  put(uint(outer[i].inner[k].bytes[j][U(3) % 6]));
  copies[i] = outer[i].inner[j];
}
