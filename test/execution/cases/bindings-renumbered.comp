// Each resource keeps its role when bindings are renumbered as Tint does.
// options: --sampler-bindings tint
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#include "bindings.glsl"
