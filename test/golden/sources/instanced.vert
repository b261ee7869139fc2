#version 460 // options: --flip-y
layout(push_constant) uniform Push { mat4 view; float weights[2]; } push;
layout(binding = 0, row_major) readonly buffer Models { mat4x3 models[]; };
layout(location = 0) in vec3 position;
layout(location = 0) flat out int instance;
layout(location = 1) out mat2 frame;

void main() {
  instance = gl_InstanceIndex - gl_BaseInstance;
  frame = inverse(mat2(push.view)) * push.weights[instance & 1];
  gl_Position = push.view * vec4(models[instance] * vec4(position, 1), 1);
}
