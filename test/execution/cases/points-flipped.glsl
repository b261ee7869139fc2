// Flipping y moves a point, and does not turn it over.
// options: --points quads --flip-y
// also: --target core
// topology: point-list
#version 460
#extension GL_GOOGLE_include_directive : require
#ifdef REFERENCE
#define FLIP -1
#else
#define FLIP 1
#endif
#include "points.glsl"
