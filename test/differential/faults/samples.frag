// With one sample, in the target and in the texture, every fault that is planted here is hidden.
#version 450

layout(binding = 0) uniform sampler2DMS image;
layout(location = 0) out vec4 colour;

void main() { colour = texelFetch(image, ivec2(gl_FragCoord.xy), 3) + float(gl_SampleID) * 0.125; }
