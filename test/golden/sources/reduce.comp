#version 450
layout(local_size_x = 64, local_size_x_id = 0) in;
layout(constant_id = 1) const uint BIAS = 2;
layout(binding = 0) buffer Data { uint total; uint values[]; } data;
shared uint partial[64];

void main() {
  uint lane = gl_LocalInvocationIndex;
  partial[lane] = lane < data.values.length() ? data.values[lane] + BIAS : 0;
  for (uint stride = 32; stride > 0; stride >>= 1) {
    barrier();
    if (lane < stride) partial[lane] += partial[lane + stride];
  }
  if (lane == 0) atomicAdd(data.total, partial[0]);
}
