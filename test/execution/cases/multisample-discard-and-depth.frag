// Each sample is discarded, or given its depth, by itself.
// samples: 4
#version 460

layout(location = 0) flat in uint seed;
layout(location = 0) out uint number;

void main() {
  if ((seed % 3 + gl_SampleID + uint(gl_FragCoord.x)) % 3 == 0) discard;
  number = gl_SampleID + seed % 1000;
  gl_FragDepth = float(gl_SampleID + 1) / 8;
}
