// Doubles keep their eight bytes in buffers.
// options: --allow doubles
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0, std140) uniform Source { double list[2]; dvec3 vector; dmat2 matrix; } source;
layout(binding = 1) buffer Target { double head; dvec3 vectors[]; } target;

void main() {
  dvec3 old = target.vectors[LANE];
  target.vectors[LANE] = source.vector * source.list[U(0) % 2] + dvec3(source.matrix * old.xy, -2.5lf);
  put(float(old.z));
}
