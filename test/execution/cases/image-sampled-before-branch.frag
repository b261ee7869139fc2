// Samples and derivatives that only a divergent branch uses are still taken by the whole quad.
// lacks: derivative_uniformity
#version 460

layout(binding = 0) uniform sampler2D colours;
layout(location = 0) out vec4 colour;

float slope(float x) { return dFdxFine(x * x); }

void main() {
  vec4 sampled = texture(colours, gl_FragCoord.xy / 4);
  bool is_steep = slope(gl_FragCoord.x) > 6;
  float change = slope(gl_FragCoord.x + gl_FragCoord.y);
  bool is_odd = uint(gl_FragCoord.x + gl_FragCoord.y) % 2 == 1;
  colour = vec4(is_odd && is_steep);
  if (!is_odd) return;
  colour += sampled + change;
}
