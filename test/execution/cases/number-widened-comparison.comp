// A negative integer stays below a small constant when it is widened. lavapipe gets that wrong.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifdef REFERENCE
#define WIDE(x) (x)
#else
#define WIDE(x) int64_t(x)
#endif

void main() {
  int values[] = {I(0), I(1) | int(0x80000000u), (I(2) & 7) - 3};
  for (int i = 0; i < 3; i++) {
    put(WIDE(values[i]) <= 2); put(WIDE(values[i]) < 2); put(WIDE(values[i]) >= -2); put(WIDE(values[i]) > -2);
  }
}
