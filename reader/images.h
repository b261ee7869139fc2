// What the files that read image instructions share.
#ifndef READER_IMAGES_H
#define READER_IMAGES_H

#include "reader/values.h"

// The words of OpTypeImage.
enum {
  IMAGE_DIMENSION = 3,
  IMAGE_DEPTH,
  IMAGE_ARRAYED,
  IMAGE_MULTISAMPLED,
  IMAGE_SAMPLED,
  IMAGE_FORMAT,
};

// One image instruction's operands; those that it lacks are NULL.
typedef struct ImageUse {
  Reader *reader;
  Builder *builder;
  Node *image, *sampler;    // handles
  const uint32_t *declared; // the words of the image's type
  const Texture *texture;   // NULL for a texel buffer
  bool is_promoted;         // 1D in SPIR-V, 2D in WGSL
  Node *coordinates, *layer, *reference;
  Node *bias, *level, *gradients[2], *offset, *offsets, *sample, *least_level;
} ImageUse;

// The image type of an image or sampled image.
const SourceType *image_of(Reader *reader, const SourceType *type);

ImageUse begin_image_use(Reader *reader, Instruction instruction, uint32_t at);
void read_image_operands(ImageUse *use, Instruction instruction, uint32_t at);
// Adds a second component to a 1D value if the texture was promoted.
Node *promote(const ImageUse *use, Node *value, Node *second);
Node *view_of(const ImageUse *use, Role role);
// Passes those of the arguments that are not NULL.
Node *call_texture(const ImageUse *use, Builtin builtin, uint32_t count,
                   Node *const *arguments);
// Pads a texel as Vulkan does, with 0, 0 and 1.
Node *widen_texel(Builder *builder, Node *texel);

Node *read_sample(Reader *reader, Instruction instruction);
Node *read_gather(Reader *reader, Instruction instruction);
Node *read_level_query(Reader *reader, Instruction instruction);

Layout *texel_buffer_layout(Reader *reader, uint32_t format);
Node *load_buffer_texel(Reader *reader, Node *buffer, Node *index);
void store_buffer_texel(Reader *reader, Node *buffer, Node *index, Node *texel);

#endif
