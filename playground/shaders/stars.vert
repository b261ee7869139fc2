#version 450

layout(push_constant) uniform Camera {
  mat4 viewProjection;
} camera;

layout(location = 0) in vec3 position;
layout(location = 1) in float brightness;

void main() {
  gl_Position = camera.viewProjection * vec4(position, 1.0);
  // Every point in WebGPU covers one pixel.
  gl_PointSize = 1.0 + 4.0 * brightness;
}
