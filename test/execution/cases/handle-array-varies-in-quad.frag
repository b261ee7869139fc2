// Neighbours pick different textures, and their derivatives must still choose the level.
// lacks: derivative_uniformity
// target: vulkan1.2
#version 460
#extension GL_EXT_nonuniform_qualifier : require

layout(binding = 0) uniform sampler2D combined[2];
layout(location = 0) out vec4 direct;
layout(location = 1) out vec4 biased;

void main() {
  uint i = uint(gl_FragCoord.x + gl_FragCoord.y) % 2;
  vec2 uv = gl_FragCoord.xy / 8 + 0.01;
#ifdef REFERENCE
  direct = mix(texture(combined[0], uv), texture(combined[1], uv), i);
  biased = mix(texture(combined[0], uv, 1), texture(combined[1], uv, 1), i);
#else
  direct = texture(combined[nonuniformEXT(i)], uv);
  biased = texture(combined[nonuniformEXT(i)], uv, 1);
#endif
}
