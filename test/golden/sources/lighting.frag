#version 450
struct Light { vec3 position; float radius; vec3 color; };
layout(binding = 0) uniform Scene { int count; Light lights[4]; } scene;
layout(binding = 1) uniform sampler2D albedo;
layout(binding = 2) uniform sampler2DArrayShadow shadows;
layout(location = 0) in vec3 position;
layout(location = 1) centroid in vec2 uv;
layout(location = 0) out vec4 color;

float attenuation(float distance_squared, float radius) {
  float falloff = clamp(1.0 - distance_squared / (radius * radius), 0.0, 1.0);
  return falloff * falloff;
}

void main() {
  vec4 base = texture(albedo, uv);
  if (base.a < 0.02) discard;
  vec3 light = vec3(0);
  for (int i = 0; i < scene.count; i++) {
    vec3 offset = scene.lights[i].position - position;
    float lit = texture(shadows, vec4(offset.xy, i, offset.z));
    light += scene.lights[i].color * lit * attenuation(dot(offset, offset), scene.lights[i].radius);
  }
  color = vec4(base.rgb * light, base.a);
}
