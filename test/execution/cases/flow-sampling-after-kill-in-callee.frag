// The return after a killing call makes the flow divergent, in a shader that had no branch.
// has: derivative_uniformity
#version 460

layout(location = 0) in vec4 given;
layout(location = 0) out vec4 colour;
layout(binding = 0) uniform sampler2D picture;
layout(binding = 1) buffer Seen { uint count; };

void thin() { if (gl_FragCoord.x > 4) discard; }

void main() {
  thin();
  atomicAdd(count, 1u);
  colour = texture(picture, given.xy);
}
