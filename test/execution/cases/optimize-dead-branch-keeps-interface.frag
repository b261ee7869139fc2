// A branch that is never taken still makes the shader run for each sample, and keeps its binding.
// samples: 4
// has: @builtin(sample_index)
// has: var<uniform>
#version 450
layout(location = 0) in vec4 a;
layout(location = 0) out vec4 color;
layout(binding = 0) uniform U { float u; };

void main() {
  int tag;
  if (a.x > 0) {
    color = a;
    tag = 1;
  } else {
    color = a.yzwx;
    tag = 2;
  }
  if (tag == 3) color += gl_SampleID + u;
}
