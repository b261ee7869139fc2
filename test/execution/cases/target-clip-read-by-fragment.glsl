// The fragment stage reads the distances that it also discards by.
// options: --target core
// also: --feature clip-distances
#version 460
#extension GL_GOOGLE_include_directive : require
#include "clipping.glsl"

#ifndef VERTEX
in float gl_ClipDistance[5];

void main() {
  first = u; integers = ivec4(1);
  second = vec4(gl_ClipDistance[0], gl_ClipDistance[1], gl_ClipDistance[3], gl_ClipDistance[4]);
}
#endif
