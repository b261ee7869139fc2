// Only a kill in a function that the loop's update calls ends this loop for some fragments.
#version 460

layout(location = 0) in vec4 given;
layout(location = 0) out vec4 colour;

uint advance(uint i, bool is_doomed) {
  if (is_doomed && i == 2) discard;
  return is_doomed && i >= 2 ? i : i + 1;
}

void main() {
  colour = given;
  for (uint i = 0; i < 5; i = advance(i, fract(given.x * 9) < 0.4)) {
    if (fract(given.y * float(i)) < 0.3) continue;
    colour = colour.yzwx + 0.25;
  }
}
