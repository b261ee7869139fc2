// The two sources of dual-source blending, declared in reverse order.
#version 460

layout(location = 0) in vec4 given;
#ifdef REFERENCE
layout(location = 1) out vec4 factor;
#else
layout(location = 0, index = 1) out vec4 factor;
#endif
layout(location = 0) out vec4 colour;

void main() {
  factor = given.wzyx * 2;
  colour = given + factor.x;
}
