// One sampler filters floats and reads integers, under Godot's binding rule.
// options: --sampler-bindings 2n
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

layout(binding = 0) uniform texture2D colours;
layout(binding = 1) uniform utexture2D numbers;
layout(binding = 2) uniform sampler shared_sampler;
layout(binding = 3) uniform sampler2DArrayShadow shadows;

void main() {
  put(textureLod(sampler2D(colours, shared_sampler), F2(0), 0));
  put(textureGather(usampler2D(numbers, shared_sampler), F2(2), 2));
  put(textureGrad(shadows, vec4(F2(4), F(6) * 2, F(7)), vec2(0), vec2(0)));
}
