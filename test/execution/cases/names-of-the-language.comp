// Source names that are WGSL's types, enumerants or builtins, or that the translator's own helpers and
// temporaries have.
#version 460
#extension GL_GOOGLE_include_directive : require
#include "lanes.glsl"

struct array { uint ptr; float atomic; };
struct vec4f { array function; };
layout(binding = 0, r32ui) uniform uimage2D r32uint;
layout(binding = 1) buffer read_write { uint storage, read; } workgroup;
shared uint private_;
float floor_mod, select, bitcast;
const uint table[3] = uint[](3, 1, 2);

uint u32(uint i32) { uint v1 = i32 + 1; return v1 * table[i32 % 3]; }
float is_nan(float f32) { return isnan(f32) ? 1 : mod(f32, 0.75); }

void main() {
  vec4f vec2u = vec4f(array(U(0), F(0)));
  floor_mod = F(1); select = F(2); bitcast = is_nan(F(3));
  uint v1 = U(1), leaving = U(2), i = 0;
  for (uint i = 0; i < 2; i++) { uint outer = v1; uint v1 = outer + i; put(v1); { uint i = v1 * 2; put(i + leaving); } }
  if (LOCAL == 0) private_ = workgroup.read;
  barrier();
  put(u32(vec2u.function.ptr) + private_ + i + imageLoad(r32uint, ivec2(LANE, 0)).x);
  put(floatBitsToUint(select) >> 31);
  put(bitcast + (U(3) % 2 == 0 ? floor_mod : select) + is_nan(vec2u.function.atomic));
}
