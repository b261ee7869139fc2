// The elements of an array use the sampler of another texture.
// options: --bind 0:5[*].sampler=0:500
// lacks: @binding(680)
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"
#include "bindings.glsl"
