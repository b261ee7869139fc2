// What the files that lower NODE_IMAGE share.
#ifndef LOWER_IMAGES_H
#define LOWER_IMAGES_H

#include "lower/lower.h"

// One operation's operands, as WGSL takes them; those that it lacks are NULL.
typedef struct ImageUse {
  Builder *builder;
  const Node *node;
  uint32_t flags;
  Node *image, *sampler;  // handles
  const Texture *texture; // NULL for a texel buffer
  bool is_promoted;       // 1D in SPIR-V, 2D in WGSL
  bool reads_floats;      // of a depth texture, through its float view
  Node *element; // of an array of descriptors that is one array texture
  Node *coordinates, *layer, *reference, *channel, *texel;
  Node *bias, *level, *gradients[2], *offset, *offsets, *sample, *least_level;
} ImageUse;

// Adds a second component to a 1D value if the texture was promoted.
Node *promote(const ImageUse *use, Node *value, Node *second);
Node *view_of(const ImageUse *use, Role role);
// Passes those of the arguments that are not NULL.
Node *call_texture(const ImageUse *use, Builtin builtin, uint32_t count,
                   Node *const *arguments);
// Pads a texel as Vulkan does, with 0, 0 and 1.
Node *widen_texel(Builder *builder, Node *texel);
// Reports what WebGPU cannot do, and returns something to go on with.
Node *refuse_image(const ImageUse *use, const char *subject);

// sampling.c
Node *sampler_of(const ImageUse *use);
// In texels, as floats. Without a level, of the first.
Node *size_of(const ImageUse *use, Node *level);
Node *computed_level(ImageUse *use);
Node *last_level(const ImageUse *use);
// filtering.c
Node *filter_in_shader(ImageUse *use);

Node *lower_sample(ImageUse *use);
Node *lower_gather(ImageUse *use);
Node *lower_level_query(ImageUse *use);

// A texel as it would read after a write to an image of this format.
Node *round_texel(Builder *builder, uint32_t format, Node *texel);

// Makes a texel buffer a storage buffer.
void lower_texel_buffer(Module *module, Variable *variable);

typedef struct BufferTexel {
  Node *reference;
  Node *exists; // whether the coordinates are in range
} BufferTexel;

BufferTexel find_buffer_texel(Builder *builder, Node *buffer, uint32_t flags,
                              Node *coordinates);
Node *buffer_size(Builder *builder, Node *buffer, uint32_t flags);
Node *load_buffer_texel(Builder *builder, BufferTexel place);
void store_buffer_texel(Builder *builder, BufferTexel place, Node *texel);

#endif
