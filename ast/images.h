// NODE_IMAGE: an image instruction as Vulkan has it, until lower_images.
#ifndef AST_IMAGES_H
#define AST_IMAGES_H

#include "ast/builder.h"

#define IMAGE_OPERATION_NAMES                                                  \
  "sample gather read write size levels samples level-of-detail"
#define IMAGE_OPERAND_NAMES                                                    \
  "image sampler coordinates reference bias level gradient-x gradient-y "      \
  "offset offsets sample least-level channel texel"

// The node's `op`. A texel has four 32-bit channels, and a count is a u32.
typedef enum ImageOperation {
  IMAGE_SAMPLE, // gives an f32 if it compares
  IMAGE_GATHER,
  IMAGE_READ,
  IMAGE_WRITE,
  IMAGE_SIZE, // and the layers last, if it is arrayed
  IMAGE_LEVELS,
  IMAGE_SAMPLES,
  IMAGE_LEVEL_OF_DETAIL,
  IMAGE_OPERATION_COUNT,
} ImageOperation;

// The node lists those that it has, in this order.
typedef enum ImageOperand {
  OPERAND_IMAGE,
  OPERAND_SAMPLER,
  OPERAND_COORDINATES, // then the layer or the divisor
  OPERAND_REFERENCE,
  OPERAND_BIAS,
  OPERAND_LEVEL,
  OPERAND_GRADIENT_X,
  OPERAND_GRADIENT_Y,
  OPERAND_OFFSET,
  OPERAND_OFFSETS,
  OPERAND_SAMPLE,
  OPERAND_LEAST_LEVEL,
  OPERAND_CHANNEL, // a constant, for a gather
  OPERAND_TEXEL,
  IMAGE_OPERAND_COUNT,
} ImageOperand;

// The first four tell what the source declared, which the variable's WGSL type
// may differ from.
enum {
  IMAGE_IS_1D = 1 << 0,
  IMAGE_IS_CUBE = 1 << 1,
  IMAGE_IS_ATTACHMENT = 1 << 2,
  IMAGE_IS_ARRAYED = 1 << 3,
  IMAGE_PROJECTS = 1 << 4,
  IMAGE_MAY_DIVERGE = 1 << 5, // a dynamic descriptor index may differ in a quad
  IMAGE_IS_3D = 1 << 6,
  IMAGE_IN_COMPUTE = 1 << 7, // where WGSL has no implicit level
};

// In both, an operand that is absent is NULL.
Node *build_image(Builder *builder, ImageOperation operation, const Type *type,
                  uint32_t flags, Node *const operands[IMAGE_OPERAND_COUNT]);
void unpack_image(const Node *node, Node *operands[IMAGE_OPERAND_COUNT]);

// Whether an image's texels are in a storage buffer.
static inline bool is_texel_buffer(const Variable *variable) {
  return variable->resource && (variable->resource->role == ROLE_TEXEL_BUFFER ||
                                variable->resource->role == ROLE_IMAGE_BUFFER);
}

// An error with --texture as its fix. `what` says what WebGPU cannot do.
void ask_for_image_buffer(Module *module, const Resource *resource,
                          const char *what);

// Sets the format that holds the source's for the texture's access, or reports
// that the target has none.
void fit_storage_texture(Module *module, const Resource *resource,
                         Texture *texture);

#endif
