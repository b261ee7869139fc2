// Two bytes at an address that is only known to be even become one store of 16 bits.
// lacks: 0xffu
#version 460
#extension GL_GOOGLE_include_directive : require
#include "bytes.glsl"

struct Block { uint16_t scale; int8_t parts[4]; };
layout(binding = 0) buffer Blocks { Block blocks[LANES]; };
layout(binding = 1) buffer Bytes { uint8_t bytes[2 * LANES]; u8vec2 twos[LANES]; };
struct Wide { u8vec4 bytes; u16vec2 shorts; uint16_t rest; };
layout(binding = 2, scalar) buffer Wides { Wide wides[LANES]; };

void main() {
  uint i = LANE;
  blocks[i].parts[3] = int8_t(-I(0)); blocks[i].parts[0] = int8_t(-I(1));
  blocks[i].scale = SHORT(2);
  blocks[i].parts[1] = int8_t(I(3)); blocks[i].parts[2] = int8_t(I(4));
  bytes[2 * i + 1] = BYTE(5); bytes[2 * i] = BYTE(6);
  twos[i] = u8vec2(uvec2(U(0), U(7)));
  wides[i].bytes = u8vec4(uvec4(U(0), U(1), U(2), U(3)));
  wides[i].shorts = u16vec2(uvec2(U(4), U(5)));
}
