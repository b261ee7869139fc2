// A discarded pixel neither counts nor writes, and texels that share a word are written by different pixels.
// options: --texture 0:0=buffer --texture 0:1=buffer
// also: --target core
#version 460

layout(binding = 0, r32ui) uniform uimage2D heads;
layout(binding = 1, rg8ui) uniform uimage2D marks;
layout(location = 0) flat in uint seed;
layout(location = 0) out uvec4 seen;

void main() {
  ivec2 at = ivec2(gl_FragCoord);
  if ((at.x * 3 + at.y + seed) % 4 == 0) discard;
  seen = uvec4(imageAtomicExchange(heads, at, seed), imageLoad(marks, at).xy, 1);
  imageAtomicAdd(heads, ivec2(9, 9), 1);
  imageStore(marks, at, uvec4(at, 0, 0));
}
