// A vector of overrides, whose components are read one by one.
// constants: 0=0.5 1=-3
#version 460

layout(constant_id = 0) const float GAIN = 2.0;
layout(constant_id = 1) const float BIAS = 1.0;
layout(location = 0) in vec2 given;
layout(location = 0) out vec4 colour;

void main() {
  vec2 factors = vec2(GAIN, BIAS);
  vec2 biased = given * factors.y;
  colour = vec4(biased * factors.x, biased);
}
