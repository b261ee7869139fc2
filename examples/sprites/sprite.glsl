layout(push_constant) uniform Sprite {
  mat2 transform;
  vec2 center;
  vec4 tint;
} sprite;
