#version 450

// scale.wgsl and scale.json are what commit 9e801a5 made of this, and must never be written again:
//   spirv2wgsl scale.comp --emit wgsl,reflection -o scale.wgsl
layout(local_size_x_id = 0) in;
layout(constant_id = 3) const float bias = 0.0;
layout(push_constant) uniform Step {
  float factor;
  uint first;
} step;
layout(set = 0, binding = 2) buffer Values { float values[]; };
layout(set = 2, binding = 1) uniform sampler2D pictures[2];

void main() {
  uint i = gl_LocalInvocationIndex;
  values[step.first + i] = textureLod(pictures[i], vec2(0.5), 0.0).r * step.factor + bias;
}
