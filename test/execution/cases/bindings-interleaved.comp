// Each resource keeps its role when samplers take the odd bindings.
// options: --sampler-bindings 2n+1
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#include "bindings.glsl"
