// A fragment stage reads and stores through addresses, but stores nothing once it is demoted.
// options: --device-addresses 2
// also: --target core
// target: vulkan1.2
// inputs: whole
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_demote_to_helper_invocation : require
#include "addresses.glsl"

layout(buffer_reference) buffer Pixels { vec4 at[64]; };
layout(push_constant) uniform Roots { Pixels from, to; };
layout(location = 0) out vec4 color;

void main() {
  uint pixel = uint(gl_FragCoord.y) * 8 + uint(gl_FragCoord.x);
  color = from.at[pixel];
  if (color.x < -3) demote;
  to.at[pixel] += color;
}
