#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : require

// One of each thing that the reflection of a compute shader can hold.
layout(local_size_x_id = 0, local_size_y = 512) in;
layout(constant_id = 1) const bool IS_SCALED = true;
layout(constant_id = 2) const float SCALE = 0.1;

layout(binding = 0, rg16f) uniform writeonly image2D target;
layout(binding = 1) uniform sampler2D layers[2];
layout(binding = 2, r32ui) uniform readonly uimageBuffer texels;
layout(binding = 3) uniform texture2DMS samples;
layout(binding = 4) uniform sampler plain;
layout(binding = 5) buffer Data {
  layout(row_major) mat2x3 matrices[2];
  float16_t halves[];
};

shared float loop[4];

void main() {
  ivec2 place = ivec2(gl_GlobalInvocationID.xy);
  loop[place.x & 3] = float(halves[imageLoad(texels, place.x).x]) * matrices[1][0].z;
  barrier();
  vec4 value = textureLod(layers[0], vec2(loop[0]), 0.0) + texelFetch(layers[1], place, 0);
  value += texelFetch(sampler2DMS(samples, plain), place, 1);
  imageStore(target, place, IS_SCALED ? value * SCALE : value);
}
