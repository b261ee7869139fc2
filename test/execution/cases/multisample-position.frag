// SamplePosition is the sample's place in its pixel, and reading it shades each sample.
// samples: 4
// options: --samples 4
#version 460

layout(location = 0) out vec4 colour;
layout(location = 1) out int mask;

void main() {
  colour = vec4(gl_SamplePosition, gl_FragCoord.xy);
  mask = gl_SampleMaskIn[0];
}
