// Shading once a pixel, the mask holds every covered sample, and a written mask drops samples one by one.
// samples: 4
#version 460

layout(location = 0) in vec4 given;
layout(location = 0) out vec4 colour;
layout(location = 1) out ivec2 mask;

void main() {
  colour = vec4(given.xy, gl_FragCoord.xy);
  mask = ivec2(gl_SampleMaskIn[0], -bitCount(gl_SampleMaskIn[0]));
  gl_SampleMask[0] = ~(int(gl_FragCoord.x) + 3 * int(gl_FragCoord.y));
}
