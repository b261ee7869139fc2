// A multisampled texture, and a multisampled input attachment.
#version 460

layout(binding = 0) uniform sampler2DMS samples;
#ifdef REFERENCE
layout(binding = 1) uniform usampler2DMS attachment;
#define subpassLoad(image, index) texelFetch(image, ivec2(gl_FragCoord.xy), index)
#else
layout(binding = 1, input_attachment_index = 0) uniform usubpassInputMS attachment;
#endif
layout(location = 0) out vec4 colour;

void main() {
  colour = texelFetch(samples, ivec2(gl_FragCoord.yx), 2) + vec4(textureSize(samples), textureSamples(samples), 0);
  colour += vec4(subpassLoad(attachment, int(gl_FragCoord.x) % 4));
}
