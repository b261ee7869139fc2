// Refused unless an option gives the image's format.
#version 450

layout(local_size_x = 4) in;
layout(binding = 0) writeonly uniform image2D image;

void main() { imageStore(image, ivec2(gl_GlobalInvocationID.xy), vec4(gl_GlobalInvocationID.x) / 8); }
