// Kills in the cases of a switch that fall through, and in both arms of a value function.
#version 460

layout(location = 0) in vec4 given;
layout(location = 0) out vec4 colour;

float doomed(float x) {
  if (x > 0.5) discard;
  else discard;
  return x;
}

void main() {
  colour = given;
  switch (uint(gl_FragCoord.x) % 5) {
    case 0: if (gl_FragCoord.y < 3) discard; colour.x = 1;
    case 1: colour.y = 2; break;
    case 2: discard;
    case 3: if (gl_FragCoord.y > 5) colour.z = doomed(given.x); return;
  }
  colour.w += 3;
}
