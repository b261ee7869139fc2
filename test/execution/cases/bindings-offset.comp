// Each resource keeps its role when samplers move by 16.
// options: --sampler-bindings +16
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#include "bindings.glsl"
