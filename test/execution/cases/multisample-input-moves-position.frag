// An input that is qualified with `sample` also puts FragCoord at the sample, and leaves one bit of the mask.
// samples: 4
// options: --samples 4
#version 460

layout(location = 0) sample in float at_sample;
layout(location = 0) out vec4 colour;

// SwiftShader leaves FragCoord at the centre unless a sample's builtin is read.
#ifdef REFERENCE
#define WITHIN_PIXEL gl_SamplePosition
#else
#define WITHIN_PIXEL fract(gl_FragCoord.xy)
#endif

void main() { colour = vec4(WITHIN_PIXEL, at_sample, gl_SampleMaskIn[0]); }
