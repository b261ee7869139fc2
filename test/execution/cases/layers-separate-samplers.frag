// Neighbouring pixels pick other layers and keep their derivatives; an array of samplers is one sampler.
// options: --texture 0:0=layers --texture 0:2=layers
// also: --target core
// lacks: switch
#version 460
#extension GL_GOOGLE_include_directive : require
#extension GL_EXT_nonuniform_qualifier : require
#extension GL_EXT_samplerless_texture_functions : require

layout(binding = 0) uniform texture2D images[12];
layout(binding = 1) uniform sampler single;
layout(binding = 2) uniform sampler alike[3];
layout(location = 0) in vec2 uv;
layout(location = 1) flat in uint pick;
layout(location = 0) out vec4 first;
layout(location = 1) out vec4 second;

void main() {
  uint n = (pick % 12 + uint(gl_FragCoord.x) * 7) % 12;
#ifdef REFERENCE
  // SwiftShader takes one image for a whole quad.
  for (uint k = 0; k < 12; k++) {
    vec4 colour = texture(sampler2D(images[k], single), uv * 4) + texelFetch(images[k], ivec2(1, 2), 0);
    if (k == n) first = colour;
  }
#else
  first = texture(nonuniformEXT(sampler2D(images[n], single)), uv * 4) + texelFetch(images[nonuniformEXT(n)], ivec2(1, 2), 0);
#endif
  second = texture(sampler2D(images[11], alike[pick % 3]), uv, 1);
}
