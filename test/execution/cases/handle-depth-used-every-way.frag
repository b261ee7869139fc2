// One depth texture is compared, sampled, biased, fetched and gathered, each needing another view or sampler.
#version 460
#extension GL_EXT_samplerless_texture_functions : require

layout(binding = 0) uniform texture2D depth;
layout(binding = 1) uniform samplerShadow comparing;
layout(binding = 2) uniform sampler plain;
layout(location = 0) in vec4 given;
layout(location = 0) out vec4 colours[3];

float compared(texture2D t) { return texture(sampler2DShadow(t, comparing), given.xyz); }
float sampled(texture2D t) { return texture(sampler2D(t, plain), given.xy).x; }

void main() {
  colours[0] = vec4(compared(depth), sampled(depth), texture(sampler2D(depth, plain), given.xy, 2).x,
      texelFetch(depth, ivec2(2, 1), 1).x);
  colours[1] = textureGather(sampler2D(depth, plain), given.zw) + textureGather(sampler2DShadow(depth, comparing),
      given.zw, 0.5);
  colours[2] = vec4(textureGrad(sampler2D(depth, plain), given.xy, vec2(0.25, 0), vec2(0, 0.1)).x,
      textureQueryLevels(depth), textureSize(depth, 2));
}
