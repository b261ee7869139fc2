// Workgroup blocks of different types share their bytes. Debian's drivers lack such blocks.
// target: vulkan1.2
// also: --target core
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_shared_memory_block : require
#extension GL_EXT_shader_explicit_arithmetic_types : require
#include "lanes.glsl"

#ifdef REFERENCE
shared uint words[24];
#else
shared Words { uint words[24]; };
shared Pairs { layout(offset = 32) uvec2 pairs[8]; };
shared Bytes { uint8_t bytes[32]; };
#endif

void main() {
  words[LOCAL] = U(0);
  barrier();
#ifdef REFERENCE
  words[8 + 2 * LOCAL] = U(1); words[9 + 2 * LOCAL] = U(2);
  words[LOCAL] = bitfieldInsert(words[LOCAL], U(3), 8, 8);
#else
  pairs[LOCAL] = uvec2(U(1), U(2));
  bytes[4 * LOCAL + 1] = uint8_t(U(3));
#endif
  barrier();
  put(words[U(4) % 24]); put(words[7 - LOCAL]);
}
