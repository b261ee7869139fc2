// A kill two calls deep, inside an expression: stores before it stay, and none after it happens.
#version 460

layout(location = 0) in vec4 given;
layout(location = 0) out vec4 colour;
layout(binding = 0) buffer Trace { uvec4 trace[64]; };

float checked(float value) {
  if (fract(value * 7) < 0.2) discard;
  return value * 2;
}
bool passes(float value) { return checked(value) > 1; }

void main() {
  uint pixel = uint(gl_FragCoord.y) * 8 + uint(gl_FragCoord.x);
  trace[pixel].x = 1;
  float first = checked(given.x);
  trace[pixel].y = 2;
  bool second = passes(given.y);
  if (given.z > 0.4 && second) trace[pixel].z = 3;
  if (given.w > 0.5 || passes(given.z)) trace[pixel].w = 4;
  colour = vec4(first, given.yzw);
}
