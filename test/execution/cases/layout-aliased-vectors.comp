// An array of vectors could not reach the last floats, so the binding is read by the word.
// lacks: array<vec4
#version 460
#extension GL_GOOGLE_include_directive : require
#include "views.glsl"
