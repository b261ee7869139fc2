// Projection with comparison, gradients and offsets; cube arrays with rounded layers.
#version 460

layout(binding = 0) uniform sampler2DShadow shadow;
layout(binding = 1) uniform sampler3D volume;
layout(binding = 2) uniform samplerCubeArray cubes;
layout(binding = 3) uniform samplerCubeArrayShadow cube_shadows;
layout(location = 0) in vec4 given;
layout(location = 0) out vec4 colours[3];

void main() {
  vec4 projected = vec4(given.xyz, 2), direction = vec4(given.xyz - 0.5, gl_FragCoord.x - 2.75);
  colours[0] = vec4(textureProjOffset(shadow, projected, ivec2(2, -1)), texture(cube_shadows, direction, given.w),
      textureSize(cubes, 1).yz);
  colours[1] = textureProjGradOffset(volume, projected, vec3(0.125, 0, 0), vec3(0), ivec3(1, -2, 1));
  colours[2] = textureLod(cubes, direction, 1) + textureGather(cubes, direction, 1);
}
