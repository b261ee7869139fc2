// Derivatives and a bias choose the level of an integer texture.
// options: --allow integer-sampling
#version 460

layout(binding = 0) uniform isampler2D numbers;
layout(location = 0) out ivec4 results[3];

void main() {
  vec2 uv = gl_FragCoord.xy / 8 - 0.01;
  results[0] = texture(numbers, uv / 4);
  results[1] = texture(numbers, uv, 1);
  results[2] = textureGrad(numbers, uv, vec2(0.5, 0), vec2(0, 0.1));
}
