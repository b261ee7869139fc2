#version 450
layout(binding = 0) uniform texture2D picture;
layout(binding = 1) uniform sampler nearSampler;
layout(binding = 2) uniform sampler farSampler;
layout(location = 0) in vec2 coordinate;
layout(location = 0) out vec4 color;

void main() {
  color = texture(sampler2D(picture, nearSampler), coordinate) +
          textureLod(sampler2D(picture, farSampler), coordinate.yx, 2.0);
  gl_FragDepth = fract(coordinate.y) * 0.75;
  if (coordinate.x > 0.5) {
    discard;
  }
}
