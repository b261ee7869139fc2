// Halves and members are taken from a uniform struct that was loaded whole, and whose 64-bit integers are raw words.
// inputs: whole
#version 460
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Record { u64vec2 pair; uint64_t list[3]; uint8_t tag; };
layout(binding = 0, scalar) uniform Source { uint64_t head; Record records[3]; } source;

uint low_words(Record record) { return uint(record.pair.y) + uint(record.list[2]) + record.tag; }

void main() {
  put(low_words(source.records[U(0) % 3]));
  put(unpack32(source.records[1].list[U(1) % 3] + source.head));
}
