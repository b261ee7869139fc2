// A math library's matrix is a struct of columns: multiplied, cut, indexed in an array and loaded whole.
// inputs: whole
// reads: scene.view * v
// reads: scene.view * scene.models[1] * v
// reads: mat3x4f
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct Mat4 { vec4 x, y, z, w; };
struct Mat3 { vec4 x, y, z; };
layout(binding = 0) uniform Scene { Mat4 view; float gap; Mat4 models[2]; Mat3 basis; vec4 tail; } scene;
layout(binding = 1) buffer Copies { Mat4 copies[LANES]; };

#define TIMES(m, v) (m.x * v.x + m.y * v.y + m.z * v.z + m.w * v.w)

void main() {
  vec4 v = F4(0);
  uint k = U(0) % 2;
  put(TIMES(scene.view, v));
  put(TIMES(scene.models[k], v));
  put(scene.view.x * v.x + scene.view.y * v.y + scene.view.z * v.z + scene.view.w);
  put(scene.view.x.xyz * v.x + scene.view.y.xyz * v.y + scene.view.z.xyz * v.z + scene.view.w.xyz);
  put(scene.basis.x * v.z + scene.basis.y * v.y + scene.basis.z * v.x + scene.tail * scene.gap);
  put(scene.view.y * v.x + scene.view.x * v.y + scene.view.z * v.z + scene.models[0].w * v.w);
  put(TIMES(scene.view, scene.models[1].x) * v.x + TIMES(scene.view, scene.models[1].y) * v.y +
      TIMES(scene.view, scene.models[1].z) * v.z + TIMES(scene.view, scene.models[1].w) * v.w);
  Mat4 both[2] = scene.models;
  copies[LANE] = both[k];
  put(scene.view.z[U(1) % 4]);
}
