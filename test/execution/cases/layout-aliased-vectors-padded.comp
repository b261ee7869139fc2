// With the promise of padding, a binding that is also read as floats keeps its vector loads.
// options: --padded-buffers
// has: array<vec4
#version 460
#extension GL_GOOGLE_include_directive : require
#include "views.glsl"
