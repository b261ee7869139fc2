// Stages that are not linked meet at a fixed location.
// options: --points quads
// stages: apart
// also: --target compatibility
// topology: point-list
#version 460
#extension GL_GOOGLE_include_directive : require
#include "points.glsl"
