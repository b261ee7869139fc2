#version 450

// The vertex stage has the bytes before these.
layout(push_constant) uniform Paint {
  layout(offset = 32) vec4 tint;
} paint;
layout(set = 1, binding = 0) uniform sampler2D picture;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  color = texture(picture, uv) * paint.tint;
}
