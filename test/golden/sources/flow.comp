#version 450
layout(binding = 0, r32i) uniform iimage2D cells;
const int steps[3] = int[](1, -3, 5);

void advance(inout int value, int kind) {
  switch (kind) {
  case 0:
    value *= 2;
  case 1:
  case 2:
    value += steps[kind];
    break;
  default:
    value = -value;
  }
}

void main() {
  ivec2 at = ivec2(gl_GlobalInvocationID.xy);
  int value = imageLoad(cells, at).x;
  do {
    advance(value, value & 3);
    if (value == 7) continue;
    value >>= 1;
  } while (value > 100);
  imageStore(cells, at, ivec4(value, floatBitsToInt(float(value)), 0, 0));
}
