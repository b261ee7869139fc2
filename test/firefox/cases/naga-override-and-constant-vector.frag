// In a module with any override, naga evaluates constant vectors again as it creates the pipeline.
// constants: 0=0.5
#version 460

layout(constant_id = 0) const float GAIN = 2.0;
layout(location = 0) in vec3 given;
layout(location = 0) out vec4 colour;

vec3 rainbow(float hue, float saturation) {
  vec4 k = vec4(1.0, 2.0 / 3.0, 1.0 / 3.0, 3.0);
  vec3 ramp = abs(fract(hue + k.xyz) * 6.0 - k.www);
  return mix(k.xxx, clamp(ramp - k.xxx, 0.0, 1.0), saturation);
}

void main() {
  vec2 scale = vec2(0.1, 0.3);
  vec2 scaled = given.xy * scale.y;
  colour = vec4(rainbow(scaled.x, given.z) * GAIN, scaled.y * scale.x);
}
