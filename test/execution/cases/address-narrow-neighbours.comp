// Narrow stores through device addresses fill a word only if the address is known to start one.
// options: --device-addresses 2
// target: vulkan1.2
#version 460
#extension GL_GOOGLE_include_directive : require
#include "addresses.glsl"

#include "lanes.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Quad { uint8_t a, b; uint16_t c; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Shorts { uint16_t at[32]; };
layout(buffer_reference, scalar, buffer_reference_align = 2) buffer Pair { uint16_t first, second; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Room { uint words[64]; };
layout(push_constant) uniform Roots { Room quads, pairs; Shorts shorts; };

void main() {
  Quad quad = Quad(uint64_t(quads) + 8 * LANE);
  quad.a = uint8_t(U(0)); quad.c = uint16_t(U(1)); quad.b = uint8_t(U(2));
  quad.a += uint8_t(1);
  quad = Quad(uint64_t(quad) + 4);
  quad.b = uint8_t(U(3)); quad.c = uint16_t(U(4));
  Pair pair = Pair(uint64_t(pairs) + 8 * LANE + U(5) % 2 * 2);
  pair.first = uint16_t(U(6)); pair.second = uint16_t(U(7));
  shorts.at[2 * LANE + 1] = uint16_t(U(0)); shorts.at[2 * LANE] = uint16_t(U(1));
  put(uint(quad.a) + uint(pair.second));
}
