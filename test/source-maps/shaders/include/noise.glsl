float noise(vec2 at) {
  float seed = dot(at, at) * 301.0;
  return fract(seed) * seed * 302.0;
}
