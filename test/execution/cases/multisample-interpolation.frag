// An input that is qualified with `sample` differs between the samples of a pixel.
// samples: 4
#version 460

layout(location = 0) sample in vec2 at_sample;
layout(location = 1) noperspective sample in vec2 linear_at_sample;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(at_sample, linear_at_sample); }
