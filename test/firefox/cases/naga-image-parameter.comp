// naga stores only to a texture that is named at module scope, and not to a parameter.
// options: --storage-format 0:0=rgba8unorm
#version 460

layout(local_size_x = 4, local_size_y = 4) in;
layout(binding = 0) writeonly uniform image2D destination;

void paint(writeonly image2D image, ivec2 at) { imageStore(image, at, vec4(vec2(at) / 8, 0.25, 1)); }

void main() { paint(destination, ivec2(gl_GlobalInvocationID.xy)); }
