// One resource of each kind, close enough together that a wrong rule swaps or merges two.
layout(binding = 0) uniform sampler2D first;
layout(binding = 1) uniform sampler2DShadow shadow;
layout(binding = 2) uniform Tint { vec4 tint; };
layout(binding = 3) uniform texture2D apart;
layout(binding = 4) uniform sampler apart_sampler;
layout(binding = 5) uniform sampler2D pair[2];
layout(push_constant) uniform Push { float scale; };

void main() {
  put(textureLod(first, F2(0), 1) * tint + textureLod(shadow, F3(2), 0));
  put(textureLod(sampler2D(apart, apart_sampler), F2(4), 0) * scale);
  put(textureLod(pair[GROUP_U(0) % 2], F2(6), 0));
}
