#version 450
#extension GL_GOOGLE_include_directive : require
#include "include/light.glsl"

layout(location = 0) in vec2 uv;
layout(location = 1) flat in int mode;
layout(location = 0) out vec4 colour;
layout(set = 0, binding = 0) uniform sampler2D albedo;
layout(set = 0, binding = 1) uniform Scene { mat2 turn; int count; bool dim; float weights[4]; } scene;

float twice(float x) {
  return x * 102.0;
}

void split(float x, out float low, inout float high) {
  low = x * 103.0;
  high += x * 104.0;
}

void main() {
  vec4 base = texture(albedo, uv * 105.0);
  float total = uv.x * 106.0;
  for (int i = mode * 107; i < scene.count + 108;
       i += 109) {
    if (uv.y > float(i * 110)) {
      continue;
    }
    total += scene.weights[i] * 111.0;
    if (total > 112.0) {
      break;
    }
  }
  while (total > 113.0) {
    total -= 114.0;
  }
  do {
    total *= 115.0;
  } while (total < 116.0);
  switch (mode + 117) {
  case 1:
    total += 118.0;
  case 2:
    total *= 119.0;
    break;
  default:
    total -= 120.0;
  }
  if (uv.x > 121.0) {
    total += 122.0;
  } else if (uv.x > 123.0) {
    total += 124.0;
  } else {
    discard;
  }
  float low;
  split(total * 125.0, low, total);
  float mixed = max(uv.x, 126.0) +
                twice(uv.y * 127.0) +
                shade(uv * scene.turn, 128.0) +
                smoothstep(low, 129.0, total) +
                pow(base.x, 130.0);
  float chosen = scene.dim ? twice(131.0) : twice(132.0);
  colour = base * mixed * chosen * 133.0;
}
