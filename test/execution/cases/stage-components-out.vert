// Outputs and attributes that share locations by Component, arrays included, some written in a callee.
#version 460

layout(location = 0, component = 2) in vec2 high;
layout(location = 0) in float low;
layout(location = 1, component = 1) in ivec3 numbers;
layout(location = 0, component = 1) out vec2 middle;
layout(location = 0, component = 3) out float last;
layout(location = 1) out float firsts[2];
layout(location = 1, component = 1) out vec3 rests[2];
layout(location = 3) flat out uint unsigned_part;
layout(location = 3, component = 2) flat out uvec2 pair;

void fill(int i) { firsts[i] = low + i; rests[i] = vec3(high, i); }

void main() {
  gl_Position = vec4(high, low, 1);
  middle = high * 2;
  last = middle.y + 1;
  fill(numbers.x & 1);
  fill(~numbers.x & 1);
  unsigned_part = numbers.y;
  pair = uvec2(numbers.zx);
}
