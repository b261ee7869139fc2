// A comparison takes its level from derivatives, though neighbours pick different depth textures.
// lacks: derivative_uniformity
// target: vulkan1.2
#version 460
#extension GL_EXT_nonuniform_qualifier : require

layout(binding = 0) uniform sampler2DShadow shadows[2];
layout(location = 0) out float lit;

void main() {
  uint i = uint(gl_FragCoord.x + gl_FragCoord.y) % 2;
  vec3 at = vec3(gl_FragCoord.xy / 4 + 0.01, 0.5);
#ifdef REFERENCE
  lit = mix(texture(shadows[0], at), texture(shadows[1], at), i);
#else
  lit = texture(shadows[nonuniformEXT(i)], at);
#endif
}
