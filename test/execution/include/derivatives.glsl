// Derivatives and implicit levels in a compute shader. DOWN is how far the invocation below is. The reference reads the
// neighbours' inputs.
#define OWN_WORKGROUP_SIZE
#define LANE (gl_WorkGroupID.x * 8 + LOCAL)
#include "lanes.glsl"
layout(binding = 0) uniform sampler2D picture;

vec2 at(uint lane) { return vec2(inputs.reals[lane][0], inputs.reals[lane][1]); }
// Steps of a power of two, so that no driver's estimate of the level differs.
vec2 place(uint lane) { return at(lane & ~(DOWN | 1)) + vec2(lane & 1, (lane & DOWN) / DOWN) / 4; }

void main() {
  vec2 own = at(LANE);
  bool is_chosen = inputs.words[LANE & ~(DOWN | 1)][0] % 2 == 0;
#ifdef REFERENCE
  vec2 across = at(LANE | 1) - at(LANE & ~1), down = at(LANE | DOWN) - at(LANE & ~DOWN);
  put(across); put(down.y); put(abs(across) + abs(down));
  put(textureGrad(picture, place(LANE), vec2(0.25, 0), vec2(0, 0.25)));
  put(textureGrad(picture, place(LANE), vec2(0.125, 0), vec2(0, 0.125)));
  if (is_chosen) put(down.x * 2);
#else
  put(dFdxFine(own)); put(dFdyFine(own.y)); put(fwidthFine(own));
  put(texture(picture, place(LANE)));
  put(texture(picture, place(LANE), -1.0));
  if (is_chosen) put(dFdyFine(own.x * 2));
#endif
}
