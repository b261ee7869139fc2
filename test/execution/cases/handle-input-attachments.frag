// Input attachments of floats and integers, one in an array and one through a function.
#version 460

layout(binding = 0, input_attachment_index = 0) uniform subpassInput albedo;
layout(binding = 1, input_attachment_index = 1) uniform isubpassInput ids;
layout(binding = 2, input_attachment_index = 2) uniform subpassInput layers[2];
layout(location = 0) out vec4 colour;
layout(location = 1) out ivec4 id;

vec4 read(subpassInput attachment) { return subpassLoad(attachment); }

void main() {
  colour = read(albedo) + 2 * subpassLoad(layers[1]) - read(layers[0]);
  id = subpassLoad(ids).wzyx;
}
