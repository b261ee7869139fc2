// A texture that is said to have one level is sampled exactly, through a function and each address mode.
// options: --texture 0:0=one-level --texture 0:1=unfilterable
#version 460

layout(binding = 0) uniform usampler2D numbers;
layout(binding = 1) uniform sampler2D unfilterable;
layout(location = 0) out uvec4 number;
layout(location = 1) out vec4 colour;

uvec4 look(usampler2D from, vec2 uv) { return texture(from, uv); }

void main() {
  // Small steps keep Vulkan at level 0, and the whole numbers that are added are the same in a quad.
  vec2 uv = gl_FragCoord.xy / 32 + floor(gl_FragCoord.yx / 2) * 0.75 - 1;
  number = look(numbers, uv);
  colour = texture(unfilterable, uv);
}
