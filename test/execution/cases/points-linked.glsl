// Quads cover the pixels of Vulkan's points, whatever w is, and keep their coordinates and indices.
// options: --points quads
// also: --target compatibility
// topology: point-list
#version 460
#extension GL_GOOGLE_include_directive : require
#include "points.glsl"
