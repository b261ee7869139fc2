// A struct at an odd address, of which only a narrow member is used. Its wide member must not round the address.
// options: --device-addresses 2
// also: --target core
// target: vulkan1.2
// inputs: whole
#version 460
#extension GL_GOOGLE_include_directive : require
#include "addresses.glsl"
#include "lanes.glsl"

layout(buffer_reference) buffer Table { uint words[32]; };
layout(buffer_reference, buffer_reference_align = 1) buffer Mixed { uint8_t narrow; uint wide; };
layout(push_constant) uniform Roots { Table from, to; };

void main() {
  Mixed(uint64_t(to) + 3 * LANE).narrow = Mixed(uint64_t(from) + U(0) % 100).narrow;
  put(U(1));
}
