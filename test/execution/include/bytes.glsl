// For numbers of 8 and 16 bits in buffers.
#extension GL_EXT_scalar_block_layout : require
#extension GL_EXT_shader_8bit_storage : require
#extension GL_EXT_shader_16bit_storage : require
#include "lanes.glsl"

#define BYTE(n) uint8_t(U(n))
#define SHORT(n) uint16_t(U(n))
