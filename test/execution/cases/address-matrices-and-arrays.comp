// Row-major matrices and nested arrays in each packing, whole and in parts.
// options: --device-addresses 2
// also: --target core
// target: vulkan1.2
// inputs: whole
#version 460
#extension GL_GOOGLE_include_directive : require
#include "addresses.glsl"
#include "lanes.glsl"

struct Inner { mat2x3 m[2]; uint grid[2][5]; };
layout(buffer_reference, std140, row_major) buffer Wide { mat3x2 m[16]; Inner inner[16]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Tight { uint first; layout(row_major) mat3x2 m[16]; Inner inner[16]; };
layout(binding = 0) uniform Roots { Wide wide; Tight tight; };

void main() {
  put(wide.m[LANE][U(0) % 3]); put(tight.m[LANE][U(1) % 3][U(2) % 2]);
  put(wide.inner[LANE].m[U(3) % 2][1]); put(tight.inner[LANE].grid[U(4) % 2][U(5) % 5]);
  tight.m[LANE] = wide.m[LANE] * 2;
  wide.m[LANE][U(6) % 3] = F2(0);
  tight.inner[LANE] = wide.inner[LANE];
  wide.inner[LANE].m[1][U(7) % 2].z = F(2);
}
