// The members of an array of blocks keep their own interpolation too.
#version 460

layout(location = 0) in Layer { flat vec2 a; noperspective float b; float c; } layers[2];
layout(location = 0) out vec4 colour;

void main() {
  int i = int(gl_FragCoord.x) & 1;
  colour = vec4(layers[i].a, layers[1 - i].b, layers[i].c);
}
