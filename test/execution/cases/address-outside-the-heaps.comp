// Null, a heap that is not there, offsets past the end and huge indices read 0 and change nothing.
// options: --device-addresses 2
// also: --target core
// target: vulkan1.2
// inputs: whole
#version 460
#extension GL_GOOGLE_include_directive : require
#include "addresses.glsl"
#include "lanes.glsl"

struct Odd { uint8_t bytes[63]; };
layout(buffer_reference) buffer Words { uint at[]; };
layout(buffer_reference, scalar, buffer_reference_align = 1) buffer Odds { uint8_t head[40]; Odd at[]; };
layout(buffer_reference) buffer Word { uint value; };
layout(push_constant) uniform Roots { Words left, right; };

uint touch(Words words, uint index) {
  uint seen = words.at[index] | atomicAdd(words.at[index], 1);
  words.at[index] = 7;
  return seen;
}

void main() {
  put(atomicAdd(left.at[LANE], right.at[LANE]));
  uint seen = 0;
#ifndef REFERENCE
  uvec2 at = uvec2(left);
  seen |= touch(Words(uvec2(0)), LANE) | touch(Words(uvec2(at.x, 3 + U(0) % 1000)), LANE);
  seen |= touch(Words(uvec2(at.x, 0x10001)), LANE) | touch(Words(uvec2(0xfffffff0u, at.y)), 4 + LANE);
  seen |= touch(left, 64 + LANE) | touch(left, 0x40000000u + LANE) | touch(right, U(1) | 0x80000000u);
  seen |= left.at[0x40000001] | Word(uint64_t(left) + (uint64_t(U(5) | 4) << 32)).value;
  Odds near = Odds(at), far = Odds(uvec2(0xfffffff0u, at.y));
  seen |= uint(near.at[0x4104105u].bytes[LANE]) | uint(far.at[U(2) | 0x80000000u].bytes[3]) | uint(far.head[20 + LANE]);
  far.at[U(3) | 0x80000000u].bytes[LANE] = uint8_t(1);
#endif
  put(seen); put(U(4));
}
