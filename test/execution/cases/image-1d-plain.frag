// A 1D texture that stays one in WGSL.
#version 460

layout(binding = 0) uniform sampler1D line;
layout(binding = 1, r32f) uniform image1D stored;
layout(location = 0) in vec4 given;
layout(location = 0) out vec4 colour;

void main() {
  colour = texture(line, given.x) + textureProj(line, vec2(given.y, 2)) + texelFetch(line, int(gl_FragCoord.x), 0) +
      textureSize(line, 0);
  colour += imageLoad(stored, int(gl_FragCoord.y)) + imageSize(stored);
}
