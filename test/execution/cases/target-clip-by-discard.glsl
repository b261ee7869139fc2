// Each of five distances cuts, at either return, and derivatives along the cut survive.
// options: --target core
// has: discard
#version 460
#extension GL_GOOGLE_include_directive : require
#include "clipping.glsl"

#ifndef VERTEX
void main() {
  first = u; second = dFdyFine(u); integers = ivec4(gl_FragCoord);
}
#endif
