// Only the vertex stage needs to know of the flip.
// options: --points quads --flip-y
// stages: apart
// also: --target core
// topology: point-list
#version 460
#extension GL_GOOGLE_include_directive : require
#ifdef REFERENCE
#define FLIPS
#endif
#include "points.glsl"
