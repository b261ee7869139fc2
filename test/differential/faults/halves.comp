// Halves in a buffer.
#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(local_size_x = 4) in;
layout(binding = 0) buffer Halves { f16vec2 pairs[]; };

void main() { pairs[gl_GlobalInvocationID.x] *= 0.25hf; }
