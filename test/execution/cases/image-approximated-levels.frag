// Where the approximations are allowed, plain footprints still get their exact level.
// options: --allow min-lod --allow lod-query --allow interpolate-at
#version 460
#extension GL_ARB_sparse_texture_clamp : require

layout(binding = 0) uniform sampler2D colours;
layout(location = 0) in vec4 given;
layout(location = 0) out vec4 results[2];

void main() {
  // Every texture here is 16 texels wide, so this is level 1.
  vec2 uv = vec2(gl_FragCoord.x / 8 + 0.01, 0.3);
#ifdef REFERENCE
  results[0] = textureLod(colours, uv, 2) + 2 * textureLod(colours, uv, 1);
  results[1] = vec4(1, 1, given.xy);
#else
  results[0] = textureClampARB(colours, uv, 2) + 2 * textureClampARB(colours, uv, 0.5);
  results[1] = vec4(textureQueryLod(colours, uv), interpolateAtCentroid(given).xy);
#endif
}
