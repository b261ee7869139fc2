// The translator's own retry loop follows a kill, and a discarded invocation's exchange never succeeds.
#version 460

layout(binding = 0) buffer Cells { uint cells[64]; };
layout(location = 0) out uint seen;

void main() {
  uint pixel = uint(gl_FragCoord.y) * 8 + uint(gl_FragCoord.x);
  cells[pixel] = pixel % 2;
  if (pixel % 3 == 0) discard;
  seen = atomicCompSwap(cells[pixel], 0, pixel);
}
