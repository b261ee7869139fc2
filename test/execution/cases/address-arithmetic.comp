// Casts to and from integers, steps in both directions, and addresses as arguments, results and phis.
// options: --device-addresses 2
// also: --target core
// target: vulkan1.2
// inputs: whole
#version 460
#extension GL_GOOGLE_include_directive : require
#include "addresses.glsl"
#include "lanes.glsl"

layout(buffer_reference) buffer Table { uint words[64]; };
layout(buffer_reference, buffer_reference_align = 4) buffer Word { uint value; };
layout(buffer_reference, buffer_reference_align = 1) buffer Byte { uint8_t value; };
layout(buffer_reference, scalar, buffer_reference_align = 1) buffer Bytes { uint8_t first; u8vec2 rest; };
layout(buffer_reference) buffer Short { uint16_t value; }; // claims 16 bytes of alignment, as in ggml
layout(push_constant) uniform Roots { Table from, to; };

Word moved(Word word, int step) { return word + step; }
void advance(inout Word word) { word += 2; }

void main() {
  Word middle = Word(uint64_t(from) + 128), cursor = middle;
  put(moved(middle, I(0) % 32 - 31).value); put((middle - 3).value);
  for (uint i = 0; i < U(1) % 5; i++) advance(cursor);
  put(cursor.value); put(uint(uint64_t(cursor) - uint64_t(middle))); put(uint64_t(cursor) == uint64_t(middle));
  uvec2 pair = uvec2(to);
  uint carry;
  pair.x = uaddCarry(pair.x, 4 * LANE, carry);
  pair.y += carry;
  Word(pair).value = uint(Byte(uint64_t(from) + U(2) % 256).value);
  Short(uint64_t(to) + 128 + 2 * LANE).value = uint16_t(U(4));
  Bytes(uint64_t(to) + 65 + 3 * LANE).rest = Bytes(uint64_t(from) + U(3) % 250).rest;
}
