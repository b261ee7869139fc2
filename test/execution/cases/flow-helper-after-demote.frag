// A demoted invocation knows that it is a helper, and still feeds its neighbours' derivatives.
// lacks: derivative_uniformity
// target: vulkan1.3
#version 460
#extension GL_EXT_demote_to_helper_invocation : require

layout(location = 0) in vec4 given;
layout(location = 0) out vec4 colour;

void thin() { if (uint(gl_FragCoord.x + gl_FragCoord.y) % 3 == 0) demote; }

void main() {
  float before = float(helperInvocationEXT());
  thin();
  float after = float(helperInvocationEXT());
  colour = vec4(dFdxFine(before), dFdxFine(after), dFdyFine(after), dFdxFine(given.x));
}
