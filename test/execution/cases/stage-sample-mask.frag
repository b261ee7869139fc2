// The coverage is read and written as an array of signed words; a mask without bit 0 drops the fragment.
// options: --samples 1
#version 460

layout(location = 0) in vec4 given;
layout(location = 0) out vec4 colour;

void main() {
  colour = vec4(given.xy, gl_SampleMaskIn[0], gl_SampleID);
  gl_SampleMask[0] = gl_SampleMaskIn[0] | -2;
  if (int(gl_FragCoord.x + gl_FragCoord.y) % 3 == 0) gl_SampleMask[0] ^= 1;
}
