// Points of several sizes, with all that they pass on. With FLIPS, the vertex stage negates y itself.
#include "linked.glsl"
layout(location = 0) VARYING vec4 smooth_;
layout(location = 1) centroid VARYING vec2 central;
layout(location = 2) flat VARYING ivec2 indices;

#ifdef VERTEX
void main() {
  gl_Position = position;
#ifdef FLIPS
  gl_Position.y *= -1;
#endif
  smooth_ = a;
  central = b.xy;
  indices = ivec2(gl_VertexIndex, gl_InstanceIndex);
  gl_PointSize = 1 + uint(n.x) % 6;
  if (n.y % 2 == 0) return;
  gl_PointSize += 2;
}
#else
void main() {
  first = vec4(gl_PointCoord, central);
  second = smooth_ + vec4(gl_FragCoord.zw, dFdx(gl_PointCoord.x), dFdy(gl_PointCoord.y));
  integers = ivec4(indices, gl_FrontFacing, 1);
}
#endif
