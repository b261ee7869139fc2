// Every operation wraps at 16 bits.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#define SIGNED i16vec2
#define UNSIGNED u16vec2
#define BITS 16
#include "narrow.glsl"
