// Fills the 64 bytes that var<immediate> may have.
struct Pair { int a; float b; };
layout(push_constant) uniform Push {
  float list[3];
  uint word;
  Pair pairs[2];
  layout(row_major) mat2 matrix;
  vec2 points[2];
} push;

void main() {
  Pair pair = push.pairs[U(0) % 2];
  float list[3] = push.list;
  put(pair.a + push.word);
  put(pair.b + push.list[U(1) % 3] + list[U(2) % 3]);
  put(push.matrix * push.points[U(3) % 2] + push.matrix[U(4) % 2]);
}
