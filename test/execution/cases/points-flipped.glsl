// Flipping y moves a point, and does not turn it over.
// options: --points quads --flip-y
// also: --target core
// topology: point-list
#version 460
#extension GL_GOOGLE_include_directive : require
#ifdef REFERENCE
#define FLIPS
#endif
#include "points.glsl"
