// Push constants with std430 arrays and matrices, bound as `immediate`.
// options: --push-constants immediate
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#include "push-constants.glsl"
