#version 450
layout(local_size_x = 8) in;
layout(constant_id = 3) const float gain = 2.0;
layout(binding = 0) uniform Settings { float first; float second; vec4 last; } settings;
struct Pair { float left; float right; };
layout(binding = 1) readonly buffer Pairs { Pair pairs[]; };
layout(binding = 2) buffer Results { float results[]; };
layout(binding = 3, rgba8) writeonly uniform image2D picture;

void main() {
  uint index = gl_GlobalInvocationID.x;
  results[index] = (pairs[index].left - pairs[index].right) * gain + settings.second;
  imageStore(picture, ivec2(index, 1), vec4(settings.first, 0.25, 0.5, settings.last.w));
}
