#version 450
layout(binding = 0) uniform Camera { mat4 projection; mat3 rotation; } camera;
layout(location = 0) in vec4 point;
layout(location = 1) in vec3 normal;
layout(location = 0) out vec3 turned;

void main() {
  turned = transpose(camera.rotation)[1] + normal;
  gl_Position = camera.projection * point + vec4(0.0, 0.125, 0.0, 0.0);
}
