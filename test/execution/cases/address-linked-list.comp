// Follows lists across two heaps to null, and reverses each in place.
// options: --device-addresses 2
// also: --target core
// target: vulkan1.2
// inputs: whole
#version 460
#extension GL_GOOGLE_include_directive : require
#include "addresses.glsl"
#include "lanes.glsl"

layout(buffer_reference) buffer Link;
layout(buffer_reference) buffer Link { uint value; Link next; };
layout(binding = 0) buffer Heads { Link heads[16]; };

void main() {
  Link reversed = Link(uint64_t(0));
  for (Link link = heads[LANE]; uint64_t(link) != 0;) {
    put(link.value++);
    Link next = link.next;
    link.next = reversed;
    reversed = link;
    link = next;
  }
  heads[LANE] = reversed;
}
