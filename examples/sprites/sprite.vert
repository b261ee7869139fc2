#version 450

layout(push_constant) uniform Sprite {
  mat2 transform;
  vec2 center;
} sprite;
layout(set = 0, binding = 0) uniform View {
  vec2 size;
} view;

layout(location = 0) in vec2 corner;
layout(location = 1) in vec2 cornerUv;
layout(location = 0) out vec2 uv;

void main() {
  // Pixels count from the top left, as Vulkan's clip space does.
  vec2 pixel = sprite.center + sprite.transform * corner;
  gl_Position = vec4(pixel / view.size * 2.0 - 1.0, 0.0, 1.0);
  uv = cornerUv;
}
