// A vertex stage with five clip distances, two of which cut between pixels.
#include "linked.glsl"

layout(location = 0) VARYING vec4 u;

#ifdef VERTEX
out float gl_ClipDistance[5];

void main() {
  gl_Position = position;
  u = a;
  for (int j = 0; j < 5; j++) gl_ClipDistance[j] = position.w * (j + 1);
  gl_ClipDistance[1] = position.x + position.w / 8;
  gl_ClipDistance[4] = position.w / 16 - position.y;
  if (a.x > 0.5) return;
  u = b;
}
#endif
