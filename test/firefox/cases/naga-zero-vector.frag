// A named zero vector inside a constructor, on which naga can lose the device.
#version 460

layout(location = 0) in vec2 given;
layout(location = 0) out vec4 colour;

void main() {
  vec3 black = vec3(0);
  colour = gl_FragCoord.x > 4 ? vec4(given, 0, 1) : vec4(black, 1);
}
