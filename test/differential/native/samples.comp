// Copies the samples of a texel between an image and a buffer, which holds one whole image for each sample.
// lib/vulkan.mjs defines the encoding, CHANNELS, VECTOR, and either SOURCE, or DESTINATION and FORMAT.
#version 450
#extension GL_EXT_samplerless_texture_functions : require

layout(local_size_x = 1) in;
layout(binding = 0) buffer Samples { uint words[]; };
#ifdef SOURCE
layout(binding = 1) uniform SOURCE image;
#else
layout(binding = 1, FORMAT) writeonly uniform DESTINATION image;
#endif

void main() {
  uvec3 at = gl_WorkGroupID, size = gl_NumWorkGroups;
  uint first = ((at.z * size.y + at.y) * size.x + at.x) * CHANNELS;
#ifdef SOURCE
  VECTOR texel = texelFetch(image, ivec2(at), int(at.z));
  for (uint channel = 0; channel < CHANNELS; channel++) {
    uint index = first + channel;
#if defined(FLOAT32)
    words[index] = floatBitsToUint(texel[channel]);
#elif defined(FLOAT16)
    atomicOr(words[index / 2], packHalf2x16(vec2(texel[channel], 0)) << index % 2 * 16);
#else
    atomicOr(words[index / 2], (uint(texel[channel]) & 0xffff) << index % 2 * 16);
#endif
  }
#else
  uint low = words[first / 2], high = words[first / 2 + 1];
#if defined(FLOAT16)
  VECTOR texel = vec4(unpackHalf2x16(low), unpackHalf2x16(high));
#else
  VECTOR texel = VECTOR(low << 16, low, high << 16, high) >> 16;
#endif
  imageStore(image, ivec2(at), int(at.z), texel);
#endif
}
