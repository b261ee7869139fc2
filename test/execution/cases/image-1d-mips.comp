// A 1D texture with levels becomes 2D, and the host gives it one row.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

#ifdef REFERENCE
layout(binding = 0) uniform sampler2D line;
#define AT(x) vec2(x, 0.5)
#define STEP(x) vec2(x, 0)
#define TEXEL(x) ivec2(x, 0)
#else
layout(binding = 0) uniform sampler1D line;
#define AT(x) x
#define STEP(x) x
#define TEXEL(x) int(x)
#endif

void main() {
  put(textureLodOffset(line, AT(F(0)), U(0) % 4, TEXEL(2)));
  put(textureGrad(line, AT(F(1)), STEP(0.25), STEP(0.01)));
  put(texelFetch(line, TEXEL(U(1) % 4), 2));
  put(textureSize(line, 1).x + 100 * textureQueryLevels(line));
}
