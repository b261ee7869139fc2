// Neighbouring loads share a word only while their index is the same.
// inputs: whole
// also: --target core
#version 460
#extension GL_GOOGLE_include_directive : require
#include "bytes.glsl"

struct Block { float16_t scale; int8_t parts[4]; };
layout(binding = 0) readonly buffer Data { uint8_t bytes[64]; int16_t shorts[32]; Block blocks[8]; u8vec3 triples[8]; };

void main() {
  uint at = U(0) % 8 * 4;
  put(uint(bytes[at]) + 256 * uint(bytes[at + 3]) + 65536 * uint(bytes[at + 4]));
  uint first = uint(bytes[at + 1]);
  at += 8;
  put(first + 256 * uint(bytes[at + 2]));
  put(int(shorts[at / 2]) - 3 * int(shorts[at / 2 + 1]) + 5 * int(shorts[at / 4 + 1]) + 7 * int(shorts[at / 4]));
  uint even = U(1) % 4 * 2, any = U(2) % 8;
  put(int(blocks[even].parts[1]) + 3 * int(blocks[even].parts[2]) + 5 * int(blocks[even + 1].parts[0]));
  put(float(blocks[even + 1].scale) + float(blocks[any].scale) + float(int(blocks[any].parts[3])));
  put(uvec3(triples[at % 8 + 1]) + 256 * uvec3(triples[any]));
}
