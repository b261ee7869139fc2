// Reading SampleId puts FragCoord at the sample, and leaves one bit of the mask.
// samples: 4
// options: --samples 4
#version 460

layout(location = 0) out vec4 colour;
layout(location = 1) out vec2 pixel;

void main() {
  colour = vec4(fract(gl_FragCoord.xy), gl_SampleID, gl_SampleMaskIn[0]);
  pixel = floor(gl_FragCoord.xy);
}
