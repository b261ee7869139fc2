// Each member of a block has its own interpolation.
#version 460

struct Pair { float a; vec2 b; };
layout(location = 0) in Surface {
  flat vec2 a;
  noperspective vec2 b;
  vec2 c;
  flat Pair pair;
  noperspective mat2 m;
} surface;
layout(location = 0) out vec4 colours[3];

void main() {
  colours[0] = vec4(surface.a, surface.b);
  colours[1] = vec4(surface.c, surface.pair.b + surface.pair.a);
  colours[2] = vec4(surface.m[0], surface.m[1]);
}
