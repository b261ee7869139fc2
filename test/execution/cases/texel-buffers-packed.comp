// Formats whose texels are less than a word, or whose channels are not bytes. The reference packs them itself.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifdef REFERENCE
layout(binding = 0) buffer Bytes { uint bytes[]; };
layout(binding = 1) buffer Tens { uint tens[]; };
layout(binding = 2) buffer Elevens { uint elevens[]; };
layout(binding = 3) buffer Shorts { uint shorts[]; };
#else
layout(binding = 0, r8ui) uniform uimageBuffer bytes;
layout(binding = 1, rgb10_a2) uniform imageBuffer tens;
layout(binding = 2, r11f_g11f_b10f) uniform imageBuffer elevens;
layout(binding = 3, rg16_snorm) uniform imageBuffer shorts;
#endif

void main() {
  int at = int(LANE);
  uvec4 steps = uvec4(U(0), U(1), U(2), U(3)) % uvec4(1024, 1024, 1024, 4);
  uvec3 exponents = steps.xyz % 8 + 12;
#ifdef REFERENCE
  put(uvec4(bytes[8 + at / 4] >> at % 4 * 8 & 255, 0, 0, 1));
  if (at % 4 == 0) {
    for (int i = 0; i < 4; i++) bytes[at / 4] = bitfieldInsert(bytes[at / 4], inputs.words[at + i][4], 8 * i, 8);
  }
  put(vec4(uvec4(tens[at]) >> uvec4(0, 10, 20, 30) & 1023) / vec4(1023, 1023, 1023, 3));
  tens[at] = steps.x | steps.y << 10 | steps.z << 20 | steps.w << 30;
  elevens[at] = exponents.x << 6 | exponents.y << 17 | exponents.z << 27 | 1 << 5 | 1 << 16 | 1 << 26;
  put(vec4(1.5 * exp2(vec3(exponents) - 15), 1));
  put(vec4(unpackSnorm2x16(shorts[at]), 0, 1));
  shorts[at] = packSnorm2x16(F2(0));
#else
  put(imageLoad(bytes, 32 + at));
  imageStore(bytes, at, uvec4(U(4) % 256));
  put(imageLoad(tens, at));
  imageStore(tens, at, vec4(steps) / vec4(1023, 1023, 1023, 3));
  imageStore(elevens, at, vec4(ldexp(vec3(1.5), ivec3(exponents) - 15), 7));
  put(imageLoad(elevens, at));
  put(imageLoad(shorts, at));
  imageStore(shorts, at, F4(0));
#endif
}
