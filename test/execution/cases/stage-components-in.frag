// Inputs and colour outputs that share locations by Component.
#version 460

layout(location = 0, component = 3) in float last;
layout(location = 0, component = 1) in vec2 middle;
layout(location = 2, component = 2) flat in ivec2 pairs[2];
layout(location = 2) flat in int firsts[2];
layout(location = 0, component = 2) out vec2 blue_alpha;
layout(location = 0) out vec2 red_green;
layout(location = 1) out ivec2 numbers[2];

void main() {
  int i = int(gl_FragCoord.x) & 1;
  red_green = middle;
  blue_alpha = vec2(last, red_green.y * 2);
  numbers[i] = pairs[1 - i];
  numbers[1 - i] = ivec2(firsts[i], 3);
}
