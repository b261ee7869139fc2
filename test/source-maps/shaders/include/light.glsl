#include "noise.glsl"

float shade(vec2 at, float power) {
  float level = noise(at * 201.0);
  if (level > 202.0) {
    return level * 203.0;
  }
  return pow(level, power) * 204.0;
}
