// Halves pass between stages as floats.
// options: --target core
// inputs: whole
// lacks: f16
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "linked.glsl"

#ifdef REFERENCE
#define HALVES vec4
#else
#define HALVES f16vec4
#endif
layout(location = 0) flat VARYING HALVES h;
layout(location = 1) VARYING HALVES same;

void main() {
#ifdef VERTEX
  gl_Position = position;
  h = HALVES(a * 0.25); same = HALVES(0.5, 3, -7, 1024);
#else
  first = vec4(h + h); second = vec4(same); integers = ivec4(h * HALVES(4));
#endif
}
