// A depth texture and a sampler that both vary within the quad are passed to the function that compares.
// target: vulkan1.2
// lacks: derivative_uniformity
#version 460
#extension GL_EXT_nonuniform_qualifier : require

layout(binding = 0) uniform texture2D depths[3];
layout(binding = 1) uniform samplerShadow samplers[2];
layout(location = 0) out float lit;

float look(texture2D t, samplerShadow s) {
  return texture(sampler2DShadow(t, s), vec3(gl_FragCoord.xy / 4 + 0.01, 0.5));
}

void main() {
  uint i = uint(gl_FragCoord.x + gl_FragCoord.y) % 3, j = uint(gl_FragCoord.y) % 2;
#ifdef REFERENCE
#define PICKED(t, s) float(i == t && j == s) * look(depths[t], samplers[s])
  lit = PICKED(0, 0) + PICKED(0, 1) + PICKED(1, 0) + PICKED(1, 1) + PICKED(2, 0) + PICKED(2, 1);
#else
  lit = look(depths[nonuniformEXT(i)], samplers[nonuniformEXT(j)]);
#endif
}
