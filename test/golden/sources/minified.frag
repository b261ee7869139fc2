#version 450 // options: --minify
layout(constant_id = 3) const float exposure = 1.5;
layout(binding = 0) uniform sampler2D frame;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;

vec3 tone_map(vec3 radiance) { return radiance / (radiance - -1.0); }

void main() { color = vec4(tone_map(texture(frame, uv).rgb * exposure), 1); }
