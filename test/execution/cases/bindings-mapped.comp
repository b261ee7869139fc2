// Each resource keeps its role when single bindings move to other groups.
// options: --bind 0:0=2:0 --bind 0:5[1].sampler=3:7 --bind 0:2=2:1 --push-constants 3:0
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#include "bindings.glsl"
