// Two constants share an id and differ in their defaults, so the override has none.
#version 450

layout(constant_id = 0) const uint WIDTH = 32;
layout(local_size_x_id = 0) in;
layout(binding = 0) buffer Sums { uint sums[]; };

void main() { sums[gl_GlobalInvocationID.x] += WIDTH; }
