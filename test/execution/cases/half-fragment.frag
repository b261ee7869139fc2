// Halves in a fragment stage: through a call, a derivative and a uniform buffer.
// inputs: whole
// also: --target core
#version 460
#extension GL_EXT_shader_explicit_arithmetic_types : require

layout(binding = 0) uniform Tint { f16vec4 tint; };
layout(location = 0) flat in vec4 given;
layout(location = 0) out vec4 colour;

f16vec4 shade(f16vec4 base, inout float16_t level) {
  level += base.x;
  return max(base * tint, f16vec4(level));
}

void main() {
  float16_t level = float16_t(gl_FragCoord.x);
  colour = vec4(shade(f16vec4(given), level));
  colour.w += dFdxFine(float(level * 3.0hf));
}
