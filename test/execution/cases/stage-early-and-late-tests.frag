// With depth from the shader, AMD's mode promises only the late tests, so a discard needs no approximation.
#version 460
#ifndef REFERENCE
#extension GL_AMD_shader_early_and_late_fragment_tests : require
layout(early_and_late_fragment_tests_amd) in;
#endif
layout(depth_greater) out float gl_FragDepth;
layout(location = 0) in vec4 p;
layout(location = 0) out vec4 color;

void main() {
  if (int(gl_FragCoord.x) % 3 == 0) discard;
  gl_FragDepth = min(gl_FragCoord.z + abs(p.x) / 64, 1);
  color = p;
}
