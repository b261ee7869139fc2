// AMD's least, greatest and middle of three, for each kind of number.
#version 460
#extension GL_AMD_shader_trinary_minmax : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifdef REFERENCE
#define ALL(a, b, c) put(min(a, min(b, c))); put(max(a, max(b, c))); put(clamp(a, min(b, c), max(b, c)))
#else
#define ALL(a, b, c) put(min3(a, b, c)); put(max3(a, b, c)); put(mid3(a, b, c))
#endif

void main() {
  ALL(U(0), U(1), U(2));
  ALL(I(0), I(1), I(2));
  ALL(F2(0), F2(2), F2(4));
}
