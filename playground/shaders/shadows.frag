#version 450

// WGSL has no row-major matrices, and pads arrays of floats differently.
layout(set = 0, binding = 0, row_major) uniform Cascades {
  mat4 toLight[3];
  float farthest[3];
} cascades;
layout(set = 1, binding = 0) uniform sampler2DArrayShadow shadowMap;

layout(location = 0) in vec3 position;
layout(location = 1) in float depth;
layout(location = 0) out float light;

void main() {
  int cascade = 0;
  while (cascade < 2 && depth > cascades.farthest[cascade]) {
    cascade++;
  }
  vec4 projected = cascades.toLight[cascade] * vec4(position, 1.0);
  vec3 place = projected.xyz / projected.w;
  light = texture(shadowMap, vec4(place.xy * 0.5 + 0.5, cascade, place.z));
}
