// Each sample of the target takes the same sample of an input attachment.
// samples: 4
#version 460

#ifdef REFERENCE
layout(binding = 0) uniform sampler2DMS attachment;
#define subpassLoad(image, index) texelFetch(image, ivec2(gl_FragCoord.xy), index)
#else
layout(binding = 0, input_attachment_index = 0) uniform subpassInputMS attachment;
#endif
layout(location = 0) out vec4 colour;

void main() { colour = subpassLoad(attachment, gl_SampleID); }
