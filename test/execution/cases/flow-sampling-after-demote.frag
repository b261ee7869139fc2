// A demoted invocation still serves its neighbours' sampling, and stores nothing, in callees either.
// target: vulkan1.3
#version 460
#extension GL_EXT_demote_to_helper_invocation : require

layout(location = 0) in vec4 given;
layout(location = 0) out vec4 colour;
layout(binding = 0) buffer Seen { uint count; uint marks[64]; };

uint pixel() { return uint(gl_FragCoord.y) * 8 + uint(gl_FragCoord.x); }
void mark(uint value) { marks[pixel()] = value; }

void main() {
  mark(1);
  if (pixel() % 3 == 0) demote;
  float x = float(pixel() * pixel());
  mark(2);
  atomicAdd(count, pixel());
  colour = vec4(dFdxFine(x), dFdyFine(x), given.xy);
  if (pixel() % 5 == 0) return;
  colour.w += 1;
}
