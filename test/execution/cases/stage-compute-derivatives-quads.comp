// Quads of a compute shader are two by two, across the rows of the workgroup.
#version 460
#extension GL_GOOGLE_include_directive : require
layout(local_size_x = 4, local_size_y = 2) in;
#ifndef REFERENCE
#extension GL_NV_compute_shader_derivatives : require
layout(derivative_group_quadsNV) in;
#endif
const uint DOWN = 4;
#include "derivatives.glsl"
