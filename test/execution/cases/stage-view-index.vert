// The view index comes from the host.
#version 460
#extension GL_EXT_multiview : require

layout(binding = 0) uniform Views { mat4 views[2]; };
layout(location = 0) in vec4 position;

void main() { gl_Position = views[gl_ViewIndex] * position; }
