// The level comes from derivatives and the bias.
// options: --texture 0:0=linear
// driver: lavapipe
#version 460
#extension GL_GOOGLE_include_directive : require

layout(binding = 0) uniform sampler2D image;
layout(location = 0) flat in vec2 start;
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;

void main() {
  // Drivers estimate the logarithm, but not that of a power of two.
  vec2 uv = start + gl_FragCoord.xy / 8;
  first = texture(image, uv);
  second = texture(image, uv, 0.75);
}
