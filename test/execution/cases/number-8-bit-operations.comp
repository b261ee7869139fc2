// Every operation wraps at 8 bits.
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#define SIGNED i8vec2
#define UNSIGNED u8vec2
#define BITS 8
#include "narrow.glsl"
