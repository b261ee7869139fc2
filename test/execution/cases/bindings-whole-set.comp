// A set moves with its added samplers, behind the bindings of another.
// options: --bind 0=1:20
// lacks: @binding(501)
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"
#include "bindings.glsl"
