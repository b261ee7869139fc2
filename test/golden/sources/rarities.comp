#version 460
#extension GL_KHR_shader_subgroup_arithmetic : require

layout(local_size_x_id = 0) in;
layout(binding = 0) buffer Data {
  uint count;
  layout(offset = 16) float values[];
};

void main() {
  const float weights[3] = float[](0.25, 0.5, 0.25);
  uint i = gl_LocalInvocationIndex;
  do {
    values[i] = mod(values[i], weights[i % 3]);
    i = floatBitsToUint(values[i]) % 64;
  } while (i > count);
  while (values[i] > 0) {
    if (i++ == 7) continue;
    values[i] = subgroupAdd(-values[i]);
  }
}
