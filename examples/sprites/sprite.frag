#version 450
#extension GL_GOOGLE_include_directive : require
#include "sprite.glsl"

layout(set = 1, binding = 0) uniform sampler2D picture;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  color = texture(picture, uv) * sprite.tint;
}
