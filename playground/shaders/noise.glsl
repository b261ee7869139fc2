float hash(ivec2 cell) {
  uint bits = uint(cell.x) * 73u + uint(cell.y) * 9151u;
  bits = (bits ^ (bits >> 7)) * 2654435761u;
  return float(bits >> 8) / 16777216.0;
}

float noise(vec2 place) {
  ivec2 cell = ivec2(floor(place));
  vec2 blend = smoothstep(0.0, 1.0, fract(place));
  float low = mix(hash(cell), hash(cell + ivec2(1, 0)), blend.x);
  float high = mix(hash(cell + ivec2(0, 1)), hash(cell + 1), blend.x);
  return mix(low, high, blend.y);
}
