#version 450
#extension GL_GOOGLE_include_directive : require
#include "noise.glsl"

// Try -D OCTAVES=2 in the options.
#ifndef OCTAVES
#define OCTAVES 5
#endif

layout(push_constant) uniform Sky {
  vec3 blue;
  float seconds;
} sky;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

void main() {
  float cover = 0.0;
  for (int octave = 1; octave <= OCTAVES; octave++) {
    float scale = float(1 << octave);
    cover += noise(uv * scale + sky.seconds) / scale;
  }
  color = vec4(mix(sky.blue, vec3(1.0), cover), 1.0);
}
