// Quad swaps and broadcasts, of floats and bools.
// target: vulkan1.2
#version 460
#extension GL_KHR_shader_subgroup_quad : require

layout(location = 0) in vec4 given;
layout(location = 0) out vec4 swapped;
layout(location = 1) out vec4 broadcast;
layout(binding = 0) uniform Choice { uint choice; };

void main() {
  swapped = vec4(subgroupQuadSwapHorizontal(given.x), subgroupQuadSwapVertical(given.y),
      subgroupQuadSwapDiagonal(given.zw));
  broadcast = vec4(subgroupQuadBroadcast(given.xy, 2), subgroupQuadBroadcast(given.z, choice % 4),
      subgroupQuadSwapVertical(uint(gl_FragCoord.y) % 3 == 0));
}
