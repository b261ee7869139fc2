// An input that is qualified with `sample` also puts FragCoord at the sample, and leaves one bit of the mask.
// samples: 4
#version 460

layout(location = 0) sample in float at_sample;
layout(location = 0) out vec4 colour;

void main() { colour = vec4(fract(gl_FragCoord.xy), at_sample, gl_SampleMaskIn[0]); }
