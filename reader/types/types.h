// The third layer: types and constants. They are one layer because a constant
// has a type, and an array's type has a constant for its length.
#ifndef READER_TYPES_TYPES_H
#define READER_TYPES_TYPES_H

#include "ast/pointers.h"
#include "reader/operations/operations.h"

// The words of OpTypeImage.
enum {
  IMAGE_WORD_DIMENSION = 3,
  IMAGE_WORD_DEPTH,
  IMAGE_WORD_ARRAYED,
  IMAGE_WORD_MULTISAMPLED,
  IMAGE_WORD_SAMPLED,
  IMAGE_WORD_FORMAT
};

// types.c
SourceType *read_type(Reader *reader, uint32_t id);
const Type *make_value_type(Reader *reader, SourceType *type);
// NULL if it is untyped. It is read late, since it may hold the pointer.
SourceType *pointee_type(Reader *reader, SourceType *pointer);
uint32_t array_length(Reader *reader, const SourceType *array);
// The image type of an image or sampled image.
const SourceType *image_of(Reader *reader, const SourceType *type);

HOT_INLINE SourceType *type_of(Reader *reader, uint32_t id) {
  const Id *known = id_of(reader, id);
  return known->type && known->type->id == id ? known->type
                                              : read_type(reader, id);
}

HOT_INLINE const Type *value_type(Reader *reader, SourceType *type) {
  return type->value ? type->value : make_value_type(reader, type);
}

HOT_INLINE SourceType *result_type(Reader *reader, Instruction instruction) {
  return type_of(reader, word(reader, instruction, 1));
}

static inline bool is_handle_type(const SourceType *type) {
  return type->opcode >= SpvOpTypeImage &&
         type->opcode <= SpvOpTypeSampledImage;
}

// Whether its ids hold references or handles, not values.
static inline bool is_pointer_or_handle(const SourceType *type) {
  return type->opcode == SpvOpTypePointer || is_handle_type(type);
}

static inline bool is_device_pointer(Instruction type) {
  return (type.opcode == SpvOpTypePointer ||
          type.opcode == OP_TYPE_UNTYPED_POINTER) &&
         type.count > 2 &&
         type.words[2] == SpvStorageClassPhysicalStorageBuffer;
}

static inline bool is_array_type(const SourceType *type) {
  return type->opcode == SpvOpTypeArray ||
         type->opcode == SpvOpTypeRuntimeArray;
}

// layouts.c. Also makes the resource coherent or volatile if any member is.
Layout *explicit_layout(Reader *reader, SourceType *block, uint32_t owner,
                        Resource *resource);

// constants.c
// Defines a constant's id for the function being read.
Id *read_constant(Reader *reader, uint32_t id);
// A constant's value as an expression that stands in no function.
Node *static_value(Reader *reader, uint32_t id);
// Evaluates such an expression at the defaults of its overrides.
Node *evaluate_expression(Reader *reader, Node *expression, bool freezes);
// The same, making constants of the overrides.
Node *freeze(Reader *reader, Node *expression);

// overrides.c
// Finds the --constant for each id. Runs for all stages before any is read.
void match_constants(Reader *reader);
// Takes a specialization constant's default.
Node *read_override(Reader *reader, Builder *builder, uint32_t id, Node *value);
Variable *find_override(Reader *reader, uint32_t number);

// counts.c. `expression` is the constant `id`, or a literal if that is 0.
uint32_t frozen_count(Reader *reader, Node *expression, uint32_t id,
                      const char *problem);
// A constant, or the name of an override.
Node *static_count(Reader *reader, Node *expression, uint32_t id,
                   const char *hint);

#endif
