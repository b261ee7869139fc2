// One binding, read as vectors and as single floats.
#include "lanes.glsl"

layout(binding = 0) readonly buffer Vectors { vec4 vectors[]; };
layout(binding = 0) readonly buffer Floats { float floats[]; };

void main() {
  put(vectors[U(0) % vectors.length()]);
  put(vectors[U(1) % vectors.length()][U(2) % 4]);
  put(vec2(floats[U(3) % 64], floats[5]));
  put(ivec2(vectors.length(), floats.length()));
}
