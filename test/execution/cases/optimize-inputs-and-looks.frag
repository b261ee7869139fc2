// Inputs reach functions as arguments, a `?:` assigns in place, `i++` needs no name, and masks are hexadecimal.
// reads: list[slot] = 0x0f0f0f0f;
// reads: keys.x & 0xff00;
// reads: out.color.w = twice(tint.z, tint, keys, gl_FragCoord);
// lacks: var color
// lacks: var<private>
// constants: 0=1
#version 460
layout(constant_id = 0) const bool IS_DIM = false;
layout(location = 0) in vec4 tint;
layout(location = 1) flat in uvec2 keys;
layout(location = 0) out vec4 color;
layout(location = 1) out uvec4 words;

float shade(float x) { return x * tint.y + tint[keys.x % 4]; }
float twice(float x) { return shade(x) + shade(gl_FragCoord.x); }

void main() {
  color = tint * (IS_DIM ? 0.25 : 3.0);
  color.w = tint.x > 0 ? twice(tint.z) : tint.w;
  uint list[4] = uint[](keys.x, keys.y, 1, 2), slot = keys.y % 2;
  list[slot++] = 0x0f0f0f0fu;
  list[slot++] = keys.x & 0xff00u;
  words = uvec4(list[0], list[1], list[2], slot);
}
