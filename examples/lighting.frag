#version 450

struct Light {
  vec3 position;
  float radius;
  vec3 color;
};

layout(binding = 0) uniform Scene {
  Light lights[4];
  int lightCount;
} scene;
layout(binding = 1) uniform sampler2D albedo;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 0) out vec4 color;

float attenuation(vec3 offset, float radius) {
  float falloff = max(1.0 - length(offset) / radius, 0.0);
  return falloff * falloff;
}

void main() {
  vec3 total = vec3(0.0);
  for (int i = 0; i < scene.lightCount; i++) {
    Light light = scene.lights[i];
    total += light.color * attenuation(light.position - position, light.radius);
  }
  color = texture(albedo, uv) * vec4(total, 1.0);
}
