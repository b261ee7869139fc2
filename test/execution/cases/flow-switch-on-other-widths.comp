// Selectors that are negative, or the lowest integer, or were 8 or 16 bits wide.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

void main() {
  switch (I(0) << 30) { case -2147483647 - 1: put(1); case -1073741824: put(2); break; default: put(3); }
  switch (int(int8_t(U(1) << 6))) { case -128: put(4); break; case -64: put(5); case 64: put(6); }
  switch (U(2) | 0xfffffffcu) { case 0xffffffffu: put(7); default: put(8); break; case 0xfffffffeu: put(9); }
}
